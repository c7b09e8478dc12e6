import { type CallModel, ModelError, type RequestMessage } from "../engine/model-call";
import { ImageFailure } from "./failures";

const NOT_SHOWN = "[The images of this message could not be shown to you.]";

const hasImages = (message: RequestMessage) => message.role === "user" && Boolean(message.images?.length);

/**
 * A refused image stays in the conversation, where it would fail every later call. So after a refusal
 * the model is asked again with no images but those of the latest message.
 */
export function survivingRefusedImages(callModel: CallModel): CallModel {
  const call: CallModel = (spec, request, options) =>
    callModel(spec, request, options).catch((error: unknown) => {
      const { messages } = request;
      if (!(error instanceof ImageFailure) || !messages.some(hasImages)) throw error;
      const latest = messages.findLastIndex(({ role }) => role === "user");
      if (messages.findIndex(hasImages) === latest) {
        throw new ModelError(
          `It refused the attached image, so send the message without it, or choose a model that can read it. ${error.message}`,
        );
      }
      const earlier = messages.slice(0, latest).map(withoutImages);
      return call(spec, { ...request, messages: [...earlier, ...messages.slice(latest)] }, options);
    });
  return call;
}

function withoutImages(message: RequestMessage): RequestMessage {
  if (message.role !== "user" || !hasImages(message)) return message;
  return { role: "user", text: `${message.text}\n\n${NOT_SHOWN}` };
}
