import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { isBusy, isRunning } from "@/lib/chat/conversation";
import { useChat, useConversation } from "./conversation-context";

/** Safari ends a composition before its Enter arrives, and marks that key only with this code. */
const IME_KEY_CODE = 229;

export function Composer({ placeholder }: { placeholder: string }) {
  const { type, send, stop } = useConversation();
  const text = useChat((state) => state.draft.text);
  const canSend = useChat((state) => !isBusy(state) && state.draft.text.trim() !== "");
  const canStop = useChat(isRunning);
  const box = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    // The box works before the page's scripts have loaded.
    if (box.current?.value) type(box.current.value);
    // On a phone, focus would cover the chat with the keyboard.
    if (matchMedia("(pointer: fine)").matches) box.current?.focus();
  }, [type]);

  function onKeyDown(event: KeyboardEvent) {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key !== "Enter" || event.shiftKey || isComposing) return;
    event.preventDefault();
    void send();
  }

  const thenType = (action: () => unknown) => (event: MouseEvent) => {
    // The second half of a double click on Send would land on Stop.
    if (event.detail < 2) action();
    box.current?.focus();
  };

  return (
    <div className="flex items-end gap-2 rounded-xl border border-line-strong bg-surface p-2 shadow-card outline-accent/15 has-[textarea:focus]:border-accent has-[textarea:focus]:outline-3">
      <textarea
        ref={box}
        aria-label="Message"
        dir="auto"
        rows={1}
        value={text}
        placeholder={placeholder}
        enterKeyHint="send"
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        className="field-sizing-content max-h-[35dvh] min-w-0 flex-1 resize-none px-1.5 py-1.25 pointer-coarse:text-[1rem] text-base outline-none placeholder:truncate"
      />
      {canStop ? (
        <Button key="stop" icon={Square} onClick={thenType(stop)}>
          Stop
        </Button>
      ) : (
        <Button key="send" variant="primary" icon={ArrowUp} disabled={!canSend} onClick={thenType(send)}>
          Send
        </Button>
      )}
    </div>
  );
}
