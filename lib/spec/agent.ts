import * as z from "zod";
import { envelope, nameListSchema, outputKeySchema } from "./envelope";
import { modelArgumentsSchema } from "./model";

export const agentSchema = envelope(
  "Agent",
  z.looseObject({
    instruction: z.string().optional(),
    model: z.string().optional(),
    outputKey: outputKeySchema.optional(),
    model_arguments: modelArgumentsSchema.optional(),
    tools: nameListSchema.optional(),
    skills: nameListSchema.optional(),
    maxCalls: z.int().min(1).optional(),
  }),
);

export type Agent = z.infer<typeof agentSchema>;
export type AgentSpec = Agent["spec"];
