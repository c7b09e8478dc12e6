"use client";

import dynamic from "next/dynamic";
import { Spinner } from "./spinner";

export type { JsonEditorHandle } from "./json-editor/code-mirror";

/** Edits JSON text and marks problems at their lines. CodeMirror is fetched when one is first shown. */
export const JsonEditor = dynamic(
  () => import("./json-editor/code-mirror").then((module) => module.CodeMirror),
  {
    ssr: false,
    loading: () => (
      <div className="grid h-full place-items-center p-6 text-faint">
        <Spinner label="Loading the editor" />
      </div>
    ),
  },
);
