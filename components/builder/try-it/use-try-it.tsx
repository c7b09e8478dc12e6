import { useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { lazyDialog } from "@/components/ui/lazy-part";

const TryItDrawer = lazyDialog(async () => (await import("./try-it-drawer")).TryItDrawer);

/** A button for the header, and the drawer that it opens. `save` tells whether the playbook is saved. */
export function useTryIt(save: () => Promise<boolean>) {
  // Once opened, the drawer stays mounted, and so keeps its chat.
  const [isOpen, setOpen] = useState<boolean>();
  const opener = useRef<HTMLButtonElement>(null);

  function close() {
    setOpen(false);
    opener.current?.focus();
  }

  return {
    button: (
      <Button
        ref={opener}
        variant="ghost"
        className="px-2!"
        aria-pressed={isOpen ?? false}
        onClick={() => setOpen(!isOpen)}
      >
        Try it
      </Button>
    ),
    drawer: isOpen !== undefined && <TryItDrawer isOpen={isOpen} save={save} onClose={close} />,
  };
}
