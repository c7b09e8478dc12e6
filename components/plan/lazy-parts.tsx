import dynamic from "next/dynamic";
import { lazyPart } from "@/components/ui/lazy-part";
import { Spinner } from "@/components/ui/spinner";

// A chat with a drawn playbook fetches none of these.

export const PlannedSteps = dynamic(async () => (await import("./planned-steps")).PlannedSteps, {
  loading: () => <Spinner className="text-faint" />,
});

export const PlannerParts = dynamic(async () => (await import("./planner-parts")).PlannerParts, {
  loading: () => <Spinner className="text-faint" />,
});

// What was typed into a form from the server would be lost when its script arrived.
export const ArgumentsForm = lazyPart(async () => (await import("./arguments-form")).ArgumentsForm, null);
