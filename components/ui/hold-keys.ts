/** Keeps what is typed for a dialog that has not opened yet, so that it neither gets lost nor runs the page's commands. */
export function holdKeys(onEscape: () => void) {
  const held: string[] = [];

  function onKeyDown(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey || /^F\d/.test(key)) return;
    event.stopPropagation();
    event.preventDefault();
    if (key !== "Escape") return void held.push(key);
    held.length = 0;
    onEscape();
  }

  window.addEventListener("keydown", onKeyDown, true);
  return {
    stop: () => window.removeEventListener("keydown", onKeyDown, true),
    /** Types them into whatever has the focus now. */
    async replay() {
      for (const key of held.splice(0)) {
        press(key);
        // React renders what the key changed.
        await Promise.resolve();
      }
    },
  };
}

function press(key: string) {
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  if (!document.activeElement?.dispatchEvent(event)) return;
  if (key === "Backspace") document.execCommand("delete");
  else if ([...key].length === 1) document.execCommand("insertText", false, key);
}
