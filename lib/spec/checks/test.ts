import { parseCondition } from "../condition";
import { type Diagnostic, diagnostic, formatPath } from "../diagnostic";
import type { Test } from "../test";

/** What a Test's schema cannot tell: that its conditions can be read, and its prompts' texts are there. */
export function checkTest({ spec: { turns, texts = [] } }: Test): Diagnostic[] {
  return turns.flatMap(({ expect, calls = [] }, turn) => {
    const unreadable = (expect?.conditions ?? []).flatMap((condition, index) => {
      const { problem } = parseCondition(condition);
      if (!problem) return [];
      const message = `Condition ${index + 1} of turn ${turn + 1} cannot be read. ${problem}`;
      return diagnostic("bad_condition", message, ["spec", "turns", turn, "expect", "conditions", index]);
    });
    const dangling = calls.findIndex(({ prompt: { instruction, tools, messages } }) =>
      [instruction, ...tools, ...messages].some((index) => index >= texts.length),
    );
    if (dangling < 0) return unreadable;
    const path = ["spec", "turns", turn, "calls", dangling, "prompt"];
    const message = `${formatPath(path)} refers to a text that spec.texts does not have. Restore it, or remove this turn's calls.`;
    return [...unreadable, diagnostic("schema", message, path)];
  });
}
