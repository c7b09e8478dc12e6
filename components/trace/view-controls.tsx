import { MessageSquareText, PanelRight, Users } from "lucide-react";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuChoices } from "@/components/ui/menu";

const VIEWS = [
  { value: "all", label: "Show all agents", icon: Users },
  { value: "answer", label: "Only the final answer", icon: MessageSquareText },
] as const;

export interface ViewChoice {
  isAnswerOnly: boolean;
  onChange(only: boolean): void;
}

export function ViewChoices({ isAnswerOnly, onChange }: ViewChoice) {
  return (
    <MenuChoices
      value={isAnswerOnly ? "answer" : "all"}
      onChange={(view) => onChange(view === "answer")}
      choices={VIEWS}
    />
  );
}

export function ViewMenu(view: ViewChoice) {
  const { label, icon } = VIEWS[view.isAnswerOnly ? 1 : 0];
  return (
    <Menu trigger={<IconButton icon={icon} label={`View: ${label}`} />}>
      <ViewChoices {...view} />
    </Menu>
  );
}

export function PanelToggle({ isOpen, setOpen }: { isOpen: boolean; setOpen(open: boolean): void }) {
  return (
    <IconButton
      icon={PanelRight}
      label="Flow and details"
      aria-pressed={isOpen}
      onClick={() => setOpen(!isOpen)}
    />
  );
}
