"use client";

import { UserPlus } from "lucide-react";
import { useState } from "react";
import { invitePerson } from "@/app/actions/people";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { EmailField } from "../credential-fields";
import { LinkDialog, type PersonsLink } from "./link-dialog";
import { RoleChoice } from "./roles";

export function InviteButton() {
  const [step, setStep] = useState<"asking" | PersonsLink>();
  const close = () => setStep(undefined);
  return (
    <>
      <Button variant="primary" icon={UserPlus} onClick={() => setStep("asking")}>
        Invite
      </Button>
      {step === "asking" && (
        <FormDialog
          title="Invite someone"
          description="You get a link to pass on to them."
          submitLabel="Create invitation"
          send={invitePerson}
          onDone={setStep}
          onClose={close}
        >
          <EmailField autoComplete="off" placeholder="name@example.com" />
          <RoleChoice initial="member" />
        </FormDialog>
      )}
      {typeof step === "object" && <LinkDialog {...step} onClose={close} />}
    </>
  );
}
