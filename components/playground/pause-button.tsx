import { Pause, Play } from "lucide-react";
import { IconButton } from "@/components/ui/icon-button";
import { pauseOf } from "@/lib/chat/conversation-state";
import { useChat, useConversation } from "./conversation-context";

/** For a run that has not ended. Resume also withdraws a pause that has not taken hold yet. */
export function PauseButton() {
  const { pause, unpause } = useConversation();
  const isHeld = useChat(pauseOf) !== undefined;
  const isResuming = useChat((state) => state.isResuming);
  return (
    <IconButton
      variant="secondary"
      icon={isHeld ? Play : Pause}
      label={isHeld ? "Resume" : "Pause"}
      // The second half of a double click on Send may land here.
      onClick={({ detail }) => detail < 2 && !isResuming && (isHeld ? unpause() : pause())}
    />
  );
}
