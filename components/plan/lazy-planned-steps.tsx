import { lazyPart } from "@/components/ui/lazy-part";
import { SPINNER } from "./lazy-parts";

// Apart from the other lazy parts, since the steps that it draws use those.
export const PlannedSteps = lazyPart(async () => (await import("./planned-steps")).PlannedSteps, SPINNER);
