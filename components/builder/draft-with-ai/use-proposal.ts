import { useEffect, useRef, useState } from "react";
import type { Proposal } from "@/lib/drafting/outline";
import { type ActionResult, reach } from "@/lib/http/action-result";
import { errorIn } from "@/lib/http/error-in";

async function requestProposal(description: string, signal: AbortSignal): Promise<ActionResult<Proposal>> {
  const headers = { "content-type": "application/json" };
  const response = await fetch("/api/v1/drafts", {
    method: "POST",
    headers,
    body: JSON.stringify({ description }),
    signal,
  });
  return response.ok
    ? { ok: true, value: await response.json() }
    : { ok: false, error: await errorIn(response) };
}

/** The model's proposal for a description, from asking to its answer. */
export function useProposal() {
  const [result, setResult] = useState<ActionResult<Proposal> | "asking">();
  const asking = useRef<AbortController>(null);
  useEffect(() => () => asking.current?.abort(), []);

  async function ask(description: string) {
    const stop = new AbortController();
    asking.current = stop;
    setResult("asking");
    const answer = await reach(requestProposal(description, stop.signal));
    if (!stop.signal.aborted) setResult(answer);
  }

  function reset() {
    asking.current?.abort();
    setResult(undefined);
  }

  const answer = result === "asking" ? undefined : result;
  return {
    ask,
    reset,
    isAsking: result === "asking",
    proposal: answer?.ok ? answer.value : undefined,
    error: answer?.ok === false ? answer.error : undefined,
  };
}
