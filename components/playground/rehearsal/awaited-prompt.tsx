import { use, useCallback, useEffect, useState } from "react";
import { inspectAwaited } from "@/app/actions/chat";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Spinner } from "@/components/ui/spinner";
import { type ActionResult, reach } from "@/lib/http/action-result";
import type { StepDetail } from "@/lib/runs/step-detail";
import { RunIdContext } from "../conversation-context";

/** What the agent's model would have been sent. */
export function AwaitedPrompt({ stepId, label }: { stepId: string; label: string }) {
  const runId = use(RunIdContext);
  const [result, setResult] = useState<ActionResult<StepDetail>>();
  const load = useCallback(
    async () => setResult(await reach(inspectAwaited(runId, stepId))),
    [runId, stepId],
  );
  useEffect(() => void load(), [load]);
  const request = result?.ok ? result.value.calls.at(-1)?.request : undefined;
  return (
    <section
      aria-label={`Prompt of ${label}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
      tabIndex={0}
      className="relative max-h-64 overflow-y-auto rounded-t-[inherit] p-2.5 -outline-offset-2"
    >
      {!result && <Spinner />}
      {result?.ok === false && (
        <Callout tone="error" action={<Button onClick={load}>Try again</Button>}>
          {result.error.message}
        </Callout>
      )}
      {request && (
        <p className="wrap-anywhere whitespace-pre-wrap">
          {[request.system, ...request.messages.map(({ text }) => text)].join("\n\n")}
        </p>
      )}
    </section>
  );
}
