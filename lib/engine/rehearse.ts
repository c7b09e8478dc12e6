import type { Question } from "./ask-model";
import { Suspended } from "./decisions";
import { partsOfMove } from "./flow-tools";
import type { ReplyPart } from "./model-call";
import type { Turn } from "./turn";

/** Returns once the call has a prepared reply, and until then suspends its branch to wait for a person. */
export async function rehearse(turn: Turn, question: Question): Promise<void> {
  const { journal } = turn;
  const { step, path, brief, requests } = question;
  if (journal.recall("model.prepared", path)) return;
  // Building records the tools, so that the person can be shown the whole request.
  await requests.build();

  if (journal.isAutoPlayed) {
    const parts = placeholderFor(turn, question);
    journal.append({ type: "model.prepared", ...step, path, parts, origin: "placeholder" });
    return;
  }
  if (!journal.sinceResume("reply.requested", path).length) {
    journal.append({
      type: "reply.requested",
      ...step,
      path,
      flow: brief.flow,
      mayBeEmpty: brief.mayBeEmpty,
    });
  }
  throw new Suspended();
}

/** It hands off to the agent's first child, so that more of the flow is seen. */
function placeholderFor({ tree }: Turn, { step, path, brief }: Question): ReplyPart[] {
  const handoff = tree.childrenOf(step.nodeId)[0]?.id;
  return [
    { type: "text", text: `(Placeholder reply from ${brief.label})` },
    ...partsOfMove(path, { handoff }),
  ];
}
