import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Textarea } from "@/components/ui/textarea";
import { isComposing, isPlainEnter } from "../keys";
import { useFork } from "./use-fork";

interface MessageEditorProps {
  original: string;
  hasFiles: boolean;
  onCancel(): void;
}

export function MessageEditor({ original, hasFiles, onCancel }: MessageEditorProps) {
  const { fork, isForking, refusal } = useFork();
  const [text, setText] = useState(original);
  const box = useRef<HTMLTextAreaElement>(null);
  const input = text.trim();
  const canResend = input !== "" || hasFiles;

  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(original.length, original.length);
  }, [original]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !isComposing(event)) {
      event.preventDefault();
      onCancel();
    } else if (isPlainEnter(event)) {
      event.preventDefault();
      if (canResend) void fork({ input });
    }
  }

  return (
    <div className="flex w-full max-w-xl flex-col gap-2 self-end">
      <Textarea
        ref={box}
        aria-label="Your edit"
        rows={2}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-40 flex-1 text-faint text-xs">
          It goes to a new chat{hasFiles && ", with its files"}. This one stays as it is.
        </p>
        <Button size="sm" onClick={onCancel}>
          Cancel
        </Button>
        <Button
          size="sm"
          variant="primary"
          disabled={!canResend}
          loading={isForking}
          onClick={() => fork({ input })}
        >
          Resend
        </Button>
      </div>
      {refusal && <Callout tone="error">{refusal}</Callout>}
    </div>
  );
}
