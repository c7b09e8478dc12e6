import type { StepRef } from "../engine/entry";
import type { TextPart } from "../engine/model-call";
import type { JournalRecord } from "../store/journal";

/** A reply that is still arriving. */
export interface Draft extends StepRef {
  text: string;
  reasoning: string;
}

/** A run that this process is carrying out: its stored journal, and the text that is not stored yet. */
export class LiveRun {
  readonly drafts = new Map<string, Draft>();
  /** For logs and traces, which hear of each record once. */
  onStored?: (records: readonly JournalRecord[]) => void;

  constructor(
    readonly records: JournalRecord[],
    private readonly notify: () => void,
  ) {}

  addDelta(step: StepRef, type: TextPart["type"], text: string): void {
    const draft = this.drafts.get(step.stepId) ?? { ...step, text: "", reasoning: "" };
    this.drafts.set(step.stepId, { ...draft, [type]: draft[type] + text });
    this.notify();
  }

  /** A step records nothing while its model is speaking, so any record of it ends its draft. */
  addRecords(records: readonly JournalRecord[]): void {
    for (const record of records) {
      this.records.push(record);
      if ("stepId" in record.entry) this.drafts.delete(record.entry.stepId);
    }
    this.onStored?.(records);
    this.notify();
  }
}

export interface Watch {
  /** Settles once the run may have changed since the last call, or the signal has fired. */
  next(): Promise<void>;
  stop(): void;
}

/** How often a watcher looks at the database for a run that another process holds. */
const POLL_MS = 500;

/**
 * Readers are only woken, and fetch what is new at their own pace. Nothing is queued for them,
 * so a slow one costs no memory and holds nobody up.
 */
export class LiveRuns {
  readonly #runs = new Map<string, LiveRun>();
  readonly #watchers = new Map<string, Set<() => void>>();

  get(runId: string): LiveRun | undefined {
    return this.#runs.get(runId);
  }

  open(runId: string, records: JournalRecord[]): LiveRun {
    const run = new LiveRun(records, () => this.#notify(runId));
    this.#runs.set(runId, run);
    this.#notify(runId);
    return run;
  }

  close(runId: string): void {
    this.#runs.delete(runId);
    this.#notify(runId);
  }

  watch(runId: string, signal: AbortSignal): Watch {
    let hasChanged = false;
    let wake: (() => void) | undefined;
    const onChange = () => {
      hasChanged = true;
      wake?.();
    };
    const watchers = this.#watchers.get(runId) ?? new Set();
    this.#watchers.set(runId, watchers.add(onChange));
    const poll = setInterval(onChange, POLL_MS);
    const stop = () => {
      onChange();
      clearInterval(poll);
      signal.removeEventListener("abort", stop);
      if (watchers.delete(onChange) && !watchers.size) this.#watchers.delete(runId);
    };
    signal.addEventListener("abort", stop);

    return {
      async next() {
        if (!hasChanged && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
        hasChanged = false;
      },
      stop,
    };
  }

  #notify(runId: string) {
    for (const onChange of this.#watchers.get(runId) ?? []) onChange();
  }
}
