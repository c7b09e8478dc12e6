import { useRouter } from "next/navigation";
import { type FormEvent, useId, useState, useTransition } from "react";
import { renameSession } from "@/app/actions/sessions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { reach } from "@/lib/http/action-result";
import type { SessionSummary } from "@/lib/sessions/session";
import { LONGEST_TITLE } from "@/lib/sessions/session";

export function RenameDialog({ session, onClose }: { session: SessionSummary; onClose: () => void }) {
  const router = useRouter();
  const formId = useId();
  const [title, setTitle] = useState(session.title);
  const [error, setError] = useState<string>();
  const [isSaving, startSaving] = useTransition();

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!title.trim()) return setError("Write a title.");
    startSaving(async () => {
      const result = await reach(renameSession(session.sessionId, { title }));
      if (!result.ok) return setError(result.error.message);
      router.refresh();
      onClose();
    });
  }

  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="primary" loading={isSaving}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} size="sm" title="Rename this session" footer={buttons}>
      <form id={formId} onSubmit={submit}>
        <Field label="Title" error={error}>
          <Input value={title} maxLength={LONGEST_TITLE} onChange={(event) => setTitle(event.target.value)} />
        </Field>
      </form>
    </Dialog>
  );
}
