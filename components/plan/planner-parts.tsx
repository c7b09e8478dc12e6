import { Info, TriangleAlert } from "lucide-react";
import { useChat, useTurn } from "@/components/playground/conversation-context";
import { Fold, Note } from "@/components/playground/note";
import { lazyPart } from "@/components/ui/lazy-part";
import { Spinner } from "@/components/ui/spinner";
import { refusalsIn } from "@/lib/chat/plan-refusals";
import { opsIn, type PlanView } from "@/lib/chat/plan-view";
import type { StepView } from "@/lib/chat/step-view";
import { countOf } from "@/lib/spec/text";
import { PlanGraph } from "./plan-graph";
import { PreviewActions } from "./preview-actions";

const PlayPlanner = lazyPart(async () => (await import("./play-planner")).PlayPlanner, <Spinner />);

type AcceptedPlan = NonNullable<PlanView["plan"]>;

function Assignments({ plan }: { plan: AcceptedPlan }) {
  return (
    <ol aria-label="Assignments" className="flex flex-col gap-1.5">
      {opsIn({ ...plan, spawned: [] }).map(
        ({ number, task, assignee, depends_on, inputs, exit_criteria, modes }) => (
          <li key={number} className="flex gap-2">
            <span className="w-5 shrink-0 text-right text-faint tabular-nums">{number}.</span>
            <div className="wrap-anywhere min-w-0">
              <p dir="auto" className="whitespace-pre-wrap text-ink">
                {task}
              </p>
              <p className="text-muted text-xs">
                {[
                  assignee,
                  depends_on.length && `after ${depends_on.join(", ")}`,
                  modes?.join(", "),
                  inputs && `inputs: ${inputs.join(", ")}`,
                  exit_criteria && `done when: ${exit_criteria}`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            </div>
          </li>
        ),
      )}
    </ol>
  );
}

function Capacity({ plan: { spawnCapacity, isReactive } }: { plan: AcceptedPlan }) {
  if (spawnCapacity) return <Note icon={Info}>Spawn capacity: {spawnCapacity}</Note>;
  if (!isReactive) return <Note icon={Info}>Spawn capacity: 0. Spawning is off.</Note>;
  return (
    <Note icon={TriangleAlert} iconClassName="text-warning">
      Spawn capacity: 0. Spawning is on, but this plan fills the ceiling. Raise the ceiling or shorten the
      plan to leave room.
    </Note>
  );
}

/** The planner's step: the plans that were refused and why, and the one that stands. */
export function PlannerParts({ step }: { step: StepView }) {
  const planner = useChat((state) => state.planner);
  const isReadOnly = useChat((state) => state.isReadOnly);
  const plan = useTurn((turn) => turn.planned?.plan);
  const isPreview = useTurn((turn) => turn.dryRun);
  return (
    <>
      {refusalsIn(step, planner, Boolean(plan)).map((reason, index) => (
        <Note key={index} icon={TriangleAlert} iconClassName="text-warning">
          A plan was sent back. {reason}
        </Note>
      ))}
      {planner && !isReadOnly && step.replyRequest && !step.ending && (
        <PlayPlanner key={step.parts.length} step={step} planner={planner} />
      )}
      {plan && (
        <>
          {isPreview && <PlanGraph plan={plan} />}
          {isPreview ? (
            <Assignments plan={plan} />
          ) : (
            <Fold summary={`A plan of ${countOf(plan.assignments.length, "op")}`}>
              <Assignments plan={plan} />
            </Fold>
          )}
          {isPreview && <Capacity plan={plan} />}
          {plan.notes.map((note) => (
            <Note key={note} icon={Info}>
              {note}
            </Note>
          ))}
          {isPreview && planner && !isReadOnly && (
            <PreviewActions assignments={plan.assignments} planner={planner} />
          )}
        </>
      )}
    </>
  );
}
