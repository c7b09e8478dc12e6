import * as z from "zod";
import type { Attachment } from "../engine/conversation";
import { AppError } from "../spec/app-error";
import { decodeText } from "../spec/decode-text";
import { LIMITS } from "../spec/limits";
import type { AttachmentSummary } from "./run";

export const attachmentSchema = z
  .object({ name: z.string().min(1).max(255), text: z.string().optional(), data: z.base64().optional() })
  .refine(
    (file) => (file.text === undefined) !== (file.data === undefined),
    'give either "text", or "data" in base64',
  );

/** The formats that every provider with vision takes, by their first bytes read as Latin-1. */
const IMAGE_SIGNATURES = {
  "image/png": /^\x89PNG\r\n/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
};

/** A file is known by its content, never by its name or a type that the sender claims. */
export function readAttachment({ name, text, data = "" }: z.infer<typeof attachmentSchema>): Attachment {
  if (Buffer.byteLength(text ?? data, text === undefined ? "base64" : "utf8") > LIMITS.attachmentBytes) {
    throw new AppError("too_large", `"${name}" is over the limit of 5 MB for one file.`);
  }
  if (text !== undefined) return { name, text };

  const bytes = Buffer.from(data, "base64");
  const start = bytes.toString("latin1", 0, 12);
  const [mediaType] = Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (mediaType) return { name, mediaType, data };
  const decoded = start.startsWith("%PDF-") ? undefined : decodeText(bytes);
  if (decoded !== undefined) return { name, text: decoded };
  throw new AppError(
    "invalid",
    `"${name}" is neither text nor a PNG, JPEG, GIF or WebP image. Attach it as one of those.`,
  );
}

export function contentOf(file: Attachment): {
  name: string;
  mediaType: string;
  bytes: Uint8Array<ArrayBuffer>;
} {
  return "text" in file
    ? { name: file.name, mediaType: "text/plain", bytes: Buffer.from(file.text) }
    : { name: file.name, mediaType: file.mediaType, bytes: Buffer.from(file.data, "base64") };
}

export function summaryOf(file: Attachment): AttachmentSummary {
  const { name, mediaType, bytes } = contentOf(file);
  return { name, mediaType, size: bytes.length };
}
