"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { type Submission, useSubmission } from "@/components/ui/use-submission";

interface PasswordFormProps extends Submission<void> {
  submitLabel: string;
  submitClassName?: string;
  children: ReactNode;
}

/** It cannot be sent before hydration. If something sends it anyway, POST keeps the password out of the address. */
export function PasswordForm({ submitLabel, submitClassName, children, ...submission }: PasswordFormProps) {
  const { onSubmit, isSending, refusal } = useSubmission(submission);
  const isHydrated = useIsHydrated();
  return (
    <form method="post" onSubmit={onSubmit} className="grid grid-cols-1 gap-4">
      {children}
      {refusal && <Callout tone="error">{refusal}</Callout>}
      <Button
        type="submit"
        variant="primary"
        disabled={!isHydrated}
        loading={isSending}
        className={submitClassName}
      >
        {submitLabel}
      </Button>
      <noscript>This form needs JavaScript.</noscript>
    </form>
  );
}
