import { MODEL_NAME } from "./script";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** The JSON of each server-sent event. */
export async function* eventsOf<Event>(response: Response): AsyncGenerator<Event> {
  if (!response.ok || !response.body) throw new Error(`${response.status}: ${await response.text()}`);
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const bytes of response.body) {
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("data: {")) yield JSON.parse(line.slice("data: ".length));
    }
  }
}

/** One model call with nothing but `fetch`. */
export async function* streamReply(modelUrl: string, messages: Message[]): AsyncGenerator<string> {
  const response = await fetch(`${modelUrl}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: MODEL_NAME, messages, stream: true }),
  });
  for await (const { choices } of eventsOf<{ choices: { delta: { content?: string } }[] }>(response)) {
    const text = choices[0]?.delta.content;
    if (text) yield text;
  }
}
