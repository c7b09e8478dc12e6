import { canRun } from "../commands/command";
import { COMMANDS } from "../commands/table";
import { useCommandContext } from "../commands/use-commands";
import { VIEW } from "../commands/view-commands";
import { type Choice, Chooser } from "./chooser";

/** The commands that can run on the selection as it is. */
export function CommandPalette() {
  const context = useCommandContext();
  const choices = COMMANDS.flatMap((command): Choice[] => {
    const { title, icon: Icon, keys } = command;
    if (!Icon || command === VIEW.commands || !canRun(command, context.store.getState())) return [];
    const icon = <Icon className="size-4 shrink-0 text-muted" />;
    return [{ id: title, label: title, icon, chord: keys?.[0], choose: () => command.run(context) }];
  });
  return <Chooser title="Run a command" choices={choices} />;
}
