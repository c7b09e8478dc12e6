"use client";

import { type ReactNode, useTransition } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";

interface ConfirmDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: string;
  description: ReactNode;
  confirmLabel: string;
  cancelLabel?: string;
  variant?: "danger" | "primary";
  /** The dialog stays open, so that a refusal can be shown in it. Close it when the work is done. */
  onConfirm: () => unknown;
  children?: ReactNode;
}

export function ConfirmDialog({
  confirmLabel,
  cancelLabel = "Cancel",
  variant = "danger",
  onConfirm,
  ...dialog
}: ConfirmDialogProps) {
  const [isWorking, startWork] = useTransition();
  const confirm = () =>
    startWork(async () => {
      await onConfirm();
    });
  return (
    <Dialog
      {...dialog}
      role="alertdialog"
      size="sm"
      footer={
        <>
          <Button onClick={() => dialog.onOpenChange(false)}>{cancelLabel}</Button>
          <Button variant={variant} loading={isWorking} onClick={confirm}>
            {confirmLabel}
          </Button>
        </>
      }
    />
  );
}
