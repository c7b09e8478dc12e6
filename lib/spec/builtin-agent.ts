import type { FlowNode } from "./playbook";

// Apart from the schemas, so that a page can tell the Built-in Agent without loading them.

export const BUILTIN_AGENT_REF = "builtin:agent";

export const isBuiltinAgent = (node: FlowNode) => node.type === "agent" && node.ref === BUILTIN_AGENT_REF;
