import * as z from "zod";
import { envelope, nameListSchema, outputKeySchema } from "./envelope";
import { LIMITS } from "./limits";

export const NODE_TYPES = ["agent", "sequential", "parallel", "loop"] as const;
export const LAUNCH_MODES = ["chat", "code", "both"] as const;

const nodeSchema = z.looseObject({
  id: z.string().min(1),
  label: z.string(),
  position: z.looseObject({ x: z.number(), y: z.number() }),
  type: z.enum(NODE_TYPES),
  ref: z.string().optional(),
  description: z.string().optional(),
  maxIterations: z.int().min(1).max(LIMITS.loopRounds).optional(),
  exitWhen: z.string().optional(),
  outputKey: outputKeySchema.optional(),
  model: z.string().optional(),
});

const edgeSchema = z.looseObject({ source: z.string(), target: z.string() });

const playbookSpecSchema = z.looseObject({
  description: z.string().optional(),
  flow: z
    .looseObject({ nodes: z.array(nodeSchema).optional(), edges: z.array(edgeSchema).optional() })
    .optional(),
  prompts: nameListSchema.optional(),
  skills: nameListSchema.optional(),
  spectemplates: nameListSchema.optional(),
  miaFlow: z
    .looseObject({ mode: z.enum(LAUNCH_MODES).optional(), showOnHome: z.boolean().optional() })
    .optional(),
  nextTurn: z.enum(["active", "root"]).optional(),
  limits: z
    .looseObject({
      modelCalls: z.int().min(1).optional(),
      handoffs: z.int().min(0).optional(),
      timeoutSeconds: z.number().positive().max(LIMITS.seconds).optional(),
    })
    .optional(),
});

export const playbookSchema = envelope("Playbook", playbookSpecSchema);

export type Playbook = z.infer<typeof playbookSchema>;
export type PlaybookSpec = Playbook["spec"];
export type FlowNode = z.infer<typeof nodeSchema>;
export type FlowEdge = z.infer<typeof edgeSchema>;
export type NodeType = FlowNode["type"];
export type LaunchMode = (typeof LAUNCH_MODES)[number];

export interface Flow {
  nodes: readonly FlowNode[];
  edges: readonly FlowEdge[];
}

const NONE: readonly never[] = [];

export function flowOf(spec: PlaybookSpec): Flow {
  return { nodes: spec.flow?.nodes ?? NONE, edges: spec.flow?.edges ?? NONE };
}

export { BUILTIN_AGENT_REF, isBuiltinAgent } from "./builtin-agent";

/** What a node is called in front of people and models. */
export const labelOf = (node: FlowNode) => node.label.trim() || node.id;
