import type { Question } from "../engine/ask-model";
import { type RequestMessage, textOf, toolCallsOf } from "../engine/model-call";
import type { RecordedPrompt } from "../spec/test";
import { isKnowledgeTool } from "../tools/knowledge-tools";

/**
 * A model call's request, as far as the playbook decides it. Saved tests are compared with these texts,
 * so another wording here would report every one of them as changed.
 */
export interface Prompt {
  instruction: string;
  tools: string[];
  messages: string[];
}

export async function promptOf({ brief, requests }: Question, signal: AbortSignal): Promise<Prompt> {
  const { system, messages, tools } = requests.outline();
  // These list the skills and templates on offer, and need no server to say so.
  const shelves = new Map<string, string>();
  for (const tool of brief.tools.filter(isKnowledgeTool))
    shelves.set(tool.name, (await tool.describe(signal)).description);
  return {
    instruction: system,
    tools: tools.map(({ name, description }) => section(`tool ${name}`, shelves.get(name) ?? description)),
    messages: messages.flatMap(textsOf),
  };
}

const section = (heading: string, body: string) => (body ? `[${heading}]\n${body}` : `[${heading}]`);

/** Reasoning and the ids of calls are left out: they are the provider's, and no edit changes them. */
function textsOf(message: RequestMessage): string[] {
  if (message.role === "user") return [section("user", message.text)];
  if (message.role === "tool") {
    return message.results.map(({ name, text, isError }) =>
      section(`${isError ? "error" : "result"} of ${name}`, text),
    );
  }
  const text = textOf(message.parts);
  const calls = toolCallsOf(message.parts).map((call) => section(`call of ${call.name}`, call.arguments));
  return text ? [section("assistant", text), ...calls] : calls;
}

export const formatPrompt = ({ instruction, tools, messages }: Prompt) =>
  [section("instruction", instruction), ...tools, ...messages].join("\n\n");

export function readPrompt(recorded: RecordedPrompt, texts: readonly string[]): Prompt {
  const textAt = (index: number) => texts[index] ?? "";
  const { instruction, tools, messages } = recorded;
  return { instruction: textAt(instruction), tools: tools.map(textAt), messages: messages.map(textAt) };
}

/** Holds each distinct text once, since every call's prompt repeats the conversation so far. */
export class TextTable {
  readonly #indexes = new Map<string, number>();

  get texts(): string[] {
    return [...this.#indexes.keys()];
  }

  store({ instruction, tools, messages }: Prompt): RecordedPrompt {
    const indexOf = (text: string) => {
      const index = this.#indexes.get(text) ?? this.#indexes.size;
      this.#indexes.set(text, index);
      return index;
    };
    return { instruction: indexOf(instruction), tools: tools.map(indexOf), messages: messages.map(indexOf) };
  }
}
