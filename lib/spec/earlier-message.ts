import * as z from "zod";
import { attachmentSchema } from "./attachment";
import { LIMITS } from "./limits";

/** A message that was said before a session began, elsewhere. */
export const EARLIER_MESSAGE_FIELDS = {
  role: z.enum(["user", "assistant"]),
  text: z.string(),
  attachments: z.array(attachmentSchema).max(LIMITS.attachments).optional().describe("Of a user's message."),
};
