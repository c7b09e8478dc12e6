import { useWindowEvent } from "@/components/ui/use-window-event";
import { useEditorStore } from "../../editor-context";
import { chordOf, isInDialog, isInField, isInMenu, isOnButton } from "../../key-events";
import { useCanvasStore } from "../canvas-context";
import { useView } from "../use-view";
import { type CommandContext, canRun } from "./command";
import { COMMANDS } from "./table";

export function useCommandContext(): CommandContext {
  return { store: useEditorStore(), canvas: useCanvasStore(), view: useView() };
}

export function useCommandKeys(context: CommandContext): void {
  useWindowEvent("keydown", (event) => {
    const chord = chordOf(event);
    if (event.defaultPrevented || event.isComposing || isInDialog(event) || isInMenu(event)) return;
    if (chord === "enter" && isOnButton(event)) return;
    const command = COMMANDS.filter(
      ({ keys, reach }) => keys?.includes(chord) && (reach ? reach === "fields" : !isInField(event)),
    ).find((candidate) => canRun(candidate, context.store.getState()));
    if (!command) return;
    event.preventDefault();
    command.run(context);
  });
}
