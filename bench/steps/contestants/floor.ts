import { streamReply } from "../bare-client";
import { competeWithCalls } from "../bare-flows";

competeWithCalls(async (modelUrl, messages, onText) => {
  for await (const text of streamReply(modelUrl, messages)) onText(text);
});
