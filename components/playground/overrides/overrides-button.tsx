import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { lazyDialog } from "@/components/ui/lazy-part";

const OverridesDialog = lazyDialog(async () => (await import("./overrides-dialog")).OverridesDialog);

export function OverridesButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon={SlidersHorizontal}
        label="Overrides"
        tooltip="Override models, tools and skills in this chat"
        onClick={() => setOpen(true)}
      />
      {isOpen && <OverridesDialog onClose={() => setOpen(false)} />}
    </>
  );
}
