import { History } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { useEditor } from "../editor-context";
import { HistoryDialog } from "../lazy-parts";

/** The header's button, with its dialog. */
export function RevisionHistory() {
  const isStored = useEditor(({ etag }) => etag !== undefined);
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <IconButton label="History" icon={History} disabled={!isStored} onClick={() => setIsOpen(true)} />
      {isOpen && <HistoryDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
