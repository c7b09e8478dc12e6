import { useRef, useState } from "react";
import { importFiles } from "@/app/actions/transfer";
import { type ActionResult, reach } from "@/lib/http/action-result";
import type { ErrorBody } from "@/lib/spec/app-error";
import { NAME_PATTERN } from "@/lib/spec/names";
import type { Resource } from "@/lib/spec/resource";
import type { ImportOptions } from "@/lib/studio/studio";
import type { ImportPreview } from "@/lib/transfer/preview";
import { readUpload } from "@/lib/transfer/read-upload";
import type { ImportSource } from "./use-file-drop";

const TYPING_PAUSE_MS = 250;

export type ConflictChoice = "replace" | "skip";

interface ImportRequest extends ImportSource {
  name?: string;
  choice?: ConflictChoice;
}

interface ImportState {
  request: ImportRequest;
  /** The last one that was answered. It stays while the next is on its way. */
  preview?: ImportPreview;
  error?: ErrorBody;
  activity?: "checking" | "importing";
}

export type Importing = ReturnType<typeof useImport>;

/** An import in two steps: `check` shows what it would do, and `confirm` does it. */
export function useImport(fixed: Pick<ImportOptions, "intoDraft" | "name">) {
  const [state, setState] = useState<ImportState>({ request: {} });
  const latest = useRef<ImportRequest>(undefined);
  // A file is read once, so that what is imported is what was shown even if the file has changed since.
  const upload = useRef<ReturnType<typeof readUpload>>(undefined);

  async function send(
    { name, choice }: ImportRequest,
    dryRun: boolean,
  ): Promise<ActionResult<{ preview: ImportPreview; json: string }>> {
    const files = await (upload.current ?? readUpload([]));
    if (!files.ok) return files;
    const options = {
      ...fixed,
      name: name ?? fixed.name,
      dryRun,
      replace: dryRun || choice === "replace",
      skipDiffering: choice === "skip",
    };
    return reach(importFiles({ files: files.value, options }));
  }

  async function check(request: ImportRequest, preview?: ImportPreview): Promise<void> {
    latest.current = request;
    setState({ request, preview, activity: "checking" });
    const result = await send(request, true);
    if (latest.current !== request) return;
    // An editor may not replace a Model or an MCP server, but can import around one.
    if (!result.ok && result.error.code === "forbidden" && !request.choice) {
      return check({ ...request, choice: "skip" }, preview);
    }
    setState(
      result.ok ? { request, preview: result.value.preview } : { request, preview, error: result.error },
    );
  }

  return {
    ...state,
    start(source: ImportSource) {
      upload.current = readUpload(source.files ?? source.text ?? []);
      return check(source);
    },
    // Another name meets other resources, so the choice about them is asked again.
    rename(name: string) {
      const request = { ...state.request, name, choice: undefined };
      latest.current = request;
      setState({
        request,
        preview: state.preview,
        activity: NAME_PATTERN.test(name) ? "checking" : undefined,
      });
      if (NAME_PATTERN.test(name))
        setTimeout(() => latest.current === request && check(request, state.preview), TYPING_PAUSE_MS);
    },
    choose: (choice: ConflictChoice) => check({ ...state.request, choice }, state.preview),
    back() {
      latest.current = undefined;
      setState({ request: {} });
    },
    async confirm(): Promise<{ preview: ImportPreview; resources: Resource[] } | undefined> {
      const { request, preview } = state;
      setState({ request, preview, activity: "importing" });
      const result = await send(request, false);
      if (result.ok) {
        setState({ request, preview: result.value.preview });
        return { preview: result.value.preview, resources: JSON.parse(result.value.json) };
      }
      // The catalog has changed since the preview, and a new one shows how.
      if (result.error.code === "already_exists") await check(request, preview);
      else setState({ request, preview, error: result.error });
      return undefined;
    },
  };
}
