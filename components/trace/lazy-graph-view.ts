import { lazyPart } from "@/components/ui/lazy-part";

// React Flow is fetched only where a flow is drawn.
export const GraphView = lazyPart(async () => (await import("./graph-view")).GraphView);
