import { SlidersHorizontal } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";

const OverridesDialog = dynamic(() => import("./overrides-dialog").then((loaded) => loaded.OverridesDialog), {
  ssr: false,
});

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
