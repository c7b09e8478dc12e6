import { WandSparkles } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { DraftDialogs } from "../lazy-parts";
import { useProposal } from "./use-proposal";

/** The button and its two dialogs. The description and the proposal both outlast a closed dialog. */
export function DraftWithAi() {
  const [isOpen, setOpen] = useState(false);
  const [description, setDescription] = useState("");
  const drafting = useProposal();
  return (
    <>
      <Button variant="ghost" icon={WandSparkles} onClick={() => setOpen(true)}>
        Draft with AI
      </Button>
      {isOpen && (
        <DraftDialogs
          description={description}
          onDescribe={setDescription}
          drafting={drafting}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
