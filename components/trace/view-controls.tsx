import { MessageSquareText, Users, Workflow } from "lucide-react";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuChoices } from "@/components/ui/menu";

const VIEWS = [
  { value: "all", label: "Show all agents", icon: Users },
  { value: "answer", label: "Only the final answer", icon: MessageSquareText },
] as const;

export function ViewMenu({
  isAnswerOnly,
  onChange,
}: {
  isAnswerOnly: boolean;
  onChange(only: boolean): void;
}) {
  const { label, icon } = VIEWS[isAnswerOnly ? 1 : 0];
  const trigger = <IconButton icon={icon} label={`View: ${label}`} />;
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        value={isAnswerOnly ? "answer" : "all"}
        onChange={(view) => onChange(view === "answer")}
        choices={VIEWS}
      />
    </Menu>
  );
}

export function PanelToggle({ isOpen, setOpen }: { isOpen: boolean; setOpen(open: boolean): void }) {
  return (
    <IconButton
      icon={Workflow}
      label="Flow and details"
      aria-pressed={isOpen}
      onClick={() => setOpen(!isOpen)}
    />
  );
}
