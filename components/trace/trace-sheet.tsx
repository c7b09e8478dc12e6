import { Dialog } from "@/components/ui/dialog";
import { TracePanel } from "./trace-panel";

export function TraceSheet({ hasFlow, onClose }: { hasFlow: boolean; onClose(): void }) {
  return (
    <Dialog open isSheet title="Run details" onOpenChange={onClose}>
      <TracePanel hasFlow={hasFlow} onLeave={onClose} />
    </Dialog>
  );
}
