import { type Block, type ProviderApi, USAGE, type WireEvent } from "./provider-server";

/** An output item as it opens, the events that fill it, and the fields that it has when done. */
function itemOf(block: Block): { opening: object; filling: WireEvent[]; done: object } {
  if ("text" in block) {
    return {
      opening: { type: "message", role: "assistant", content: [] },
      filling: [{ type: "response.output_text.delta", content_index: 0, delta: block.text }],
      done: { content: [{ type: "output_text", text: block.text, annotations: [] }] },
    };
  }
  if ("call" in block) {
    const written = JSON.stringify(block.input);
    return {
      opening: { type: "function_call", call_id: block.id, name: block.call, arguments: "" },
      filling: [{ type: "response.function_call_arguments.delta", delta: written }],
      done: { arguments: written, status: "completed" },
    };
  }
  const summary = [
    { type: "response.reasoning_summary_part.added", summary_index: 0 },
    { type: "response.reasoning_summary_text.delta", summary_index: 0, delta: block.thinking },
    { type: "response.reasoning_summary_part.done", summary_index: 0 },
  ];
  return {
    opening: { type: "reasoning", summary: [] },
    filling: block.thinking ? summary : [],
    done: { encrypted_content: block.signature },
  };
}

/** OpenAI's Responses API. */
export const openaiResponsesApi: ProviderApi = {
  basePath: "/v1",
  endpoint: /^\/v1\/responses$/,
  keyHeader: "authorization",
  events: (blocks) => [
    { type: "response.created", response: { id: "resp_1", created_at: 1, model: "gpt-5" } },
    ...blocks.flatMap((block, output_index) => {
      const id = `item_${output_index}`;
      const { opening, filling, done } = itemOf(block);
      return [
        { type: "response.output_item.added", output_index, item: { id, ...opening } },
        ...filling.map((event) => ({ ...event, output_index, item_id: id })),
        { type: "response.output_item.done", output_index, item: { id, ...opening, ...done } },
      ];
    }),
    {
      type: "response.completed",
      response: { usage: { input_tokens: USAGE.input, output_tokens: USAGE.output } },
    },
  ],
};
