import { ConfirmDialog } from "@/components/ui/confirm-dialog";

interface DiscardDialogProps {
  noun: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onConfirm: () => void;
}

export function DiscardDialog({ noun, ...dialog }: DiscardDialogProps) {
  return (
    <ConfirmDialog
      {...dialog}
      title="Discard your changes?"
      description={`This ${noun} has edits that are not saved.`}
      cancelLabel="Keep editing"
      confirmLabel="Discard"
    />
  );
}
