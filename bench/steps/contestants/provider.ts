import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3, LanguageModelV3Message } from "@ai-sdk/provider";
import type { Message } from "../bare-client";
import { competeWithCalls } from "../bare-flows";
import { MODEL_NAME } from "../script";

const toPrompt = ({ role, content }: Message): LanguageModelV3Message =>
  role === "system" ? { role, content } : { role, content: [{ type: "text", text: content }] };

let model: LanguageModelV3 | undefined;

competeWithCalls(async (baseURL, messages, onText) => {
  model ??= createOpenAICompatible({ baseURL, name: "bench", includeUsage: true }).chatModel(MODEL_NAME);
  const { stream } = await model.doStream({ prompt: messages.map(toPrompt) });
  for await (const part of stream) {
    if (part.type === "text-delta") onText(part.delta);
  }
});
