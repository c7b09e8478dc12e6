import { Scissors } from "lucide-react";
import { memo, useDeferredValue } from "react";
import { Badge } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { isSteering, type Reply, type ToolCall } from "@/lib/chat/step-view";
import { Fold, Note, Term } from "./note";

function ReplyPart({ reply }: { reply: Reply }) {
  // Parsing a long reply gives way to typing and scrolling.
  const text = useDeferredValue(reply.text);
  return (
    <>
      {reply.reasoning && <Fold summary="Reasoning">{reply.reasoning}</Fold>}
      {text && <Markdown text={text} />}
      {reply.cutOff && (
        <Note icon={Scissors} iconClassName="text-warning">
          This reply was cut off at the model's token limit. Raise <Term>max_tokens</Term> for longer ones.
        </Note>
      )}
    </>
  );
}

function ToolPart({ call }: { call: ToolCall }) {
  const { name, result } = call;
  const summary = (
    <>
      <span>
        Called <Term>{name}</Term>
      </span>
      {result?.isError && <Badge tone="warning">Error</Badge>}
    </>
  );
  return (
    <Fold summary={summary}>
      <dl className="[&>dd]:font-mono [&>dd]:text-ink [&>dt]:not-first:mt-1.5">
        <dt>Arguments</dt>
        <dd>{call.arguments}</dd>
        <dt>Result</dt>
        <dd>{result ? result.text : "None yet"}</dd>
      </dl>
    </Fold>
  );
}

export const StepPart = memo(function StepPart({ part }: { part: Reply | ToolCall }) {
  if (part.kind === "reply") return <ReplyPart reply={part} />;
  return isSteering(part) ? null : <ToolPart call={part} />;
});
