import clsx from "clsx";
import { hintFor } from "@/lib/chat/command-help";
import { type ConversationState, canSteer, needsDecision, pauseOf } from "@/lib/chat/conversation-state";
import { useChat } from "./conversation-context";

const DECIDE_FIRST =
  "A tool call is waiting for you. Approve or deny it, or stop the run, before you send more.";

const PAUSES = {
  pausing: "Pausing: the steps under way finish first.",
  paused: "Paused: no step starts until you resume.",
};
const STEERS = "A message now steers the run: it reaches every op that starts after it.";

function describeControl(state: ConversationState): string {
  const pause = pauseOf(state);
  return [pause && PAUSES[pause], canSteer(state) && STEERS].filter(Boolean).join(" ");
}

/** A branch that goes on streaming can push the card out of view. */
function showFirstApproval() {
  const card = document.querySelector("[data-approval]");
  card?.scrollIntoView({ block: "start" });
  card?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}

/** Why a message cannot be sent now, or what its command needs next. */
export function ComposerHint({ id }: { id: string }) {
  const isWaiting = useChat(needsDecision);
  const commandHint = useChat(({ draft, commands }) => hintFor(draft.text, commands));
  const controlHint = useChat(describeControl);
  const hint = isWaiting ? DECIDE_FIRST : controlHint || commandHint;
  return (
    <div
      className={clsx("flex items-center justify-between gap-3 px-2 text-xs", hint && "mb-2 border-b pb-2")}
    >
      <p id={id} aria-live="polite" className="wrap-anywhere text-muted">
        {hint}
      </p>
      {isWaiting && (
        <button type="button" onClick={showFirstApproval} className="link -my-1 h-6 shrink-0">
          Show the call
        </button>
      )}
    </div>
  );
}
