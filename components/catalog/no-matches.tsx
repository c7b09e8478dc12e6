import { SearchX } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function NoMatches({ onClear }: { onClear: () => void }) {
  return (
    <EmptyState
      icon={SearchX}
      title="Nothing matches"
      className="card"
      action={<Button onClick={onClear}>Show all</Button>}
    >
      Try fewer or different words.
    </EmptyState>
  );
}
