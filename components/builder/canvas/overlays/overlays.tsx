import { useCanvas } from "../canvas-context";
import { CommandPalette } from "./command-palette";
import { NodeFinder, ParentPicker } from "./node-finders";
import { NodePicker } from "./node-picker";
import { ShortcutSheet } from "./shortcut-sheet";

const OVERLAYS = {
  commands: CommandPalette,
  find: NodeFinder,
  parent: ParentPicker,
  shortcuts: ShortcutSheet,
};

export function Overlays() {
  const overlay = useCanvas((state) => state.overlay);
  if (!overlay) return null;
  if (overlay.kind === "add") return <NodePicker {...overlay} />;
  const Overlay = OVERLAYS[overlay.kind];
  return <Overlay />;
}
