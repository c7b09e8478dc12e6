import { Download } from "lucide-react";
import Image from "next/image";
import { type ReactNode, use } from "react";
import { attachmentAddress } from "@/lib/chat/addresses";
import type { AttachmentSummary } from "@/lib/runs/run";
import { RunIdContext, useTurn } from "./conversation-context";
import { FileChip, isImage } from "./file-chip";
import { Fold } from "./note";

export function PersonMessage({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <article aria-label="You" className="flex max-w-[85%] flex-col items-end gap-1.5 self-end">
      {text.trim() && (
        <p
          dir="auto"
          className="wrap-anywhere whitespace-pre-wrap rounded-xl rounded-br-sm bg-accent-soft px-3.5 py-2 text-base"
        >
          {text}
        </p>
      )}
      {children}
    </article>
  );
}

function SentFile({ file, address }: { file: AttachmentSummary; address: string }) {
  return (
    <a
      href={address}
      download={file.name}
      title={`Download ${file.name}`}
      className="block rounded-lg hover:opacity-85"
    >
      {isImage(file) ? (
        <Image
          src={address}
          alt={file.name}
          width={128}
          height={96}
          className="h-24 w-32 rounded-lg border bg-surface object-cover"
        />
      ) : (
        <FileChip file={file}>
          <Download className="mx-1 size-3.5 shrink-0 text-faint" />
        </FileChip>
      )}
    </a>
  );
}

/** The enclosing turn's message: what was typed, its files, and what a command made of it. */
export function SentMessage() {
  const runId = use(RunIdContext);
  const input = useTurn((turn) => turn.input) ?? "";
  const expandedInput = useTurn((turn) => turn.expandedInput);
  const attachments = useTurn((turn) => turn.attachments) ?? [];
  const files = attachments.map((file, index) => ({ file, address: attachmentAddress(runId, index) }));
  return (
    <PersonMessage text={input}>
      {files.length > 0 && (
        <ul aria-label="Files" className="flex flex-wrap items-start justify-end gap-1.5">
          {files.map((sent) => (
            <li key={sent.address}>
              <SentFile {...sent} />
            </li>
          ))}
        </ul>
      )}
      {expandedInput && (
        <div className="[&_summary]:ml-auto">
          <Fold summary="Sent as">
            <p dir="auto">{expandedInput}</p>
          </Fold>
        </div>
      )}
    </PersonMessage>
  );
}
