import type { StepRef } from "../engine/entry";
import type { LiveEvent, NumberedEvent } from "./events";
import type { Draft } from "./live-runs";

/** Remembers how much of each step's reply one reader has, and works out the deltas that it still needs. */
export class DeltaTracker {
  readonly #sent = new Map<string, { text: number; reasoning: number }>();

  /** A reader that reconnects may hold deltas from before, so it starts each step with a reset. */
  constructor(private readonly isReconnecting: boolean) {}

  catchUp(draft: Draft): LiveEvent[] {
    const { stepId, nodeId } = draft;
    const sent = this.#sent.get(stepId);
    const events: LiveEvent[] = !sent && this.isReconnecting ? [{ type: "text.reset", stepId, nodeId }] : [];
    for (const type of ["reasoning", "text"] as const) {
      const text = draft[type].slice(sent?.[type] ?? 0);
      if (text) events.push({ type: `${type}.delta`, stepId, nodeId, text });
    }
    this.#sent.set(stepId, { text: draft.text.length, reasoning: draft.reasoning.length });
    return events;
  }

  /** What goes just before a stored event: the rest of a reply that is now whole, or a reset of one that is void. */
  before(event: NumberedEvent, isLive: boolean): LiveEvent[] {
    if (event.type === "run.status") return [];
    const step: StepRef = { stepId: event.stepId, nodeId: event.nodeId };
    const sent = this.#sent.get(step.stepId);
    let events: LiveEvent[] = [];
    if (event.type === "message") {
      if (isLive) events = this.catchUp({ ...step, text: event.text, reasoning: event.reasoning ?? "" });
    } else if (sent?.text || sent?.reasoning) {
      events = [{ type: "text.reset", ...step }];
    }
    this.#sent.set(step.stepId, { text: 0, reasoning: 0 });
    return events;
  }
}
