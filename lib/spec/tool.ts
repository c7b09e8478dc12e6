import * as z from "zod";
import { addressSchema } from "./address";
import { envelope } from "./envelope";

export const mcpServerSchema = envelope(
  "McpServer",
  z.looseObject({
    type: z.enum(["streamable_http", "sse", "stdio"]),
    url: addressSchema.optional(),
    stdioName: z.string().optional(),
    auth: z.looseObject({}).optional(),
    tool_name_prefix: z.string().optional(),
    require_confirmation: z.boolean().optional(),
  }),
);

export const toolSchema = envelope(
  "Tool",
  z.looseObject({
    type: z.enum(["built-in", "mcp-server"]),
    runtimeName: z.string().optional(),
    mcpServer: z.looseObject({ name: z.string() }).optional(),
    category: z.string().optional(),
    enabled: z.boolean().optional(),
    requireApproval: z.boolean().optional(),
  }),
);

export type McpServer = z.infer<typeof mcpServerSchema>;
export type Tool = z.infer<typeof toolSchema>;
