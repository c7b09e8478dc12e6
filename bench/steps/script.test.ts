import { expect, test } from "vitest";
import { expectedCalls, mismatchOf, readCall } from "./script";
import { WORKLOADS } from "./workloads";

const named = (name) => WORKLOADS.find((workload) => workload.name === name);
const loop = named("loop-2x25");

test.each([
  ["chain-10", 100, 10],
  ["chain-200", 200, 200],
  ["parallel-50", 100, 1],
  ["loop-2x25", 100, 50],
  ["conversations-100", 300, 3],
])("%s makes %i calls, the last with %i texts, and they may come in any order", (name, count, texts) => {
  const calls = expectedCalls(named(name));
  expect(calls).toHaveLength(count);
  expect(calls.at(-1).texts).toHaveLength(texts);
  expect(mismatchOf(named(name), calls.toReversed())).toBeUndefined();
});

test.each([
  ["a missing call", (calls) => calls.pop()],
  ["one call in place of another", (calls) => calls.splice(5, 1, calls[4])],
  ["a shorter history", (calls) => calls[5].texts.splice(1, 1)],
  ["a history in another order", (calls) => calls[5].texts.reverse()],
  ["another conversation's reply", (calls) => calls[5].texts.splice(1, 1, calls[55].texts[1])],
  [
    "a longer instruction",
    (calls) => Object.assign(calls[5], { instruction: `${calls[5].instruction} Go.` }),
  ],
])("%s is a mismatch", (_, spoil) => {
  const calls = expectedCalls(loop);
  spoil(calls);
  expect(mismatchOf(loop, calls)).toMatch(/99 calls|not the workload's/);
});

test("the frameworks' spellings of one history read alike", () => {
  const user = (content) => ({ role: "user", content });
  const spellings = [
    [user("Why?"), { role: "assistant", content: "Because." }],
    [user([{ text: "Why?" }]), { role: "assistant", content: [{ text: "Because." }] }],
    [user("Why?\n\n[agent1] said:\nBecause.")],
    [user("Why?"), user("For context:\n[agent1] said: Because.")],
  ];
  for (const history of spellings) {
    expect(readCall([{ role: "system", content: "Answer." }, ...history])).toEqual({
      instruction: "Answer.",
      texts: ["Why?", "Because."],
    });
  }
});
