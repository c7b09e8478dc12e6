import { Pause, Play } from "lucide-react";
import { Button } from "@/components/ui/button";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { pauseOf } from "@/lib/chat/conversation-state";
import { useChat, useConversation } from "./conversation-context";

/** For a run that has not ended. Resume also withdraws a pause that has not taken hold yet. */
export function PauseButton() {
  const { pause, unpause } = useConversation();
  const isHeld = useChat(pauseOf) !== undefined;
  const isResuming = useChat((state) => state.isResuming);
  const isHydrated = useIsHydrated();
  return (
    <Button
      icon={isHeld ? Play : Pause}
      disabled={!isHydrated}
      // The second half of a double click on Send may land here.
      onClick={({ detail }) => detail < 2 && !isResuming && (isHeld ? unpause() : pause())}
    >
      <span className={isHeld ? undefined : "max-sm:sr-only"}>{isHeld ? "Resume" : "Pause"}</span>
    </Button>
  );
}
