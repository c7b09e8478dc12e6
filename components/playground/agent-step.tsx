import clsx from "clsx";
import { CornerDownRight, RefreshCw } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { NodeIcon } from "@/components/ui/node-type";
import { Spinner } from "@/components/ui/spinner";
import { lastTextOf, type StepView } from "@/lib/chat/step-view";
import { useTurn } from "./conversation-context";
import { Note, Term } from "./note";
import { RunProblem } from "./run-problem";
import { StepPart } from "./step-parts";

export function AgentStep({ step }: { step: StepView }) {
  const { label, parts, retry, ending } = step;
  const isAnswer = useTurn((turn) => turn.answerIds.includes(step.stepId));
  const text = lastTextOf(step);
  return (
    <article
      aria-label={label}
      aria-busy={!ending}
      className={clsx("@container group/step min-w-0", isAnswer && "card border-accent/35 p-3")}
    >
      <div className="flex min-h-6 flex-wrap items-center gap-x-2">
        <NodeIcon look="agent" size="sm" />
        <span className="wrap-anywhere max-w-[calc(100%-2rem)] font-semibold">{label}</span>
        {!ending && <Spinner className="size-3! text-faint" />}
        {ending?.status === "stopped" && <Badge>Stopped</Badge>}
        {isAnswer && <Badge tone="accent">Final answer</Badge>}
        {ending?.outputKey && (
          <span className="text-faint text-xs">
            wrote <Term>{ending.outputKey}</Term>
          </span>
        )}
        {ending && text && (
          <CopyButton
            label="Copy reply"
            text={text}
            className="ml-auto pointer-fine:opacity-0 focus-visible:opacity-100 group-hover/step:opacity-100"
          />
        )}
      </div>
      <div className="mt-1 flex flex-col gap-2 empty:hidden @md:pl-7">
        {parts.map((part, index) => (
          // Parts are only added, and a reply takes its draft's place
          <StepPart key={index} part={part} />
        ))}
        {retry && (
          <Note icon={RefreshCw} iconClassName="text-warning">
            Attempt {retry.attempt} failed, trying again. {retry.reason}
          </Note>
        )}
        {ending?.error && <RunProblem error={ending.error} retryLabel="Retry from this step" />}
        {ending?.handoff && (
          <Note icon={CornerDownRight}>
            {label} handed off to <span className="font-medium text-ink">{ending.handoff.label}</span>
          </Note>
        )}
      </div>
    </article>
  );
}
