"use client";

import { lazyPart } from "./lazy-part";

export type { JsonEditorHandle } from "./json-editor/code-mirror";

/** Edits JSON text and marks problems at their lines. CodeMirror is fetched when one is first shown. */
export const JsonEditor = lazyPart(async () => (await import("./json-editor/code-mirror")).CodeMirror);
