import type { AgentTool, ToolDetails } from "../../engine/agent-tool";
import { refusal } from "../../engine/answers";
import { untilAborted } from "../../network/deadline";
import { messageOf } from "../../spec/app-error";
import { titleOf } from "../../spec/resource";
import { type McpServer, runtimeNameOf, type Tool } from "../../spec/tool";
import { type McpPool, missingToolMessage } from "./pool";
import { isRepeatable, type RemoteTool } from "./remote-tool";

const ANY_INPUT = { type: "object", properties: {}, additionalProperties: true };

type Listing = { tools: RemoteTool[]; problem?: string };

const detailsInCatalog = (tool: Tool): ToolDetails => ({
  description: tool.metadata.description || titleOf(tool),
  parameters: ANY_INPUT,
  isRepeatable: false,
});

/** An MCP tool as far as the catalog knows it. */
export const offlineMcpTool = (_: McpServer, tool: Tool): Pick<AgentTool, "describe" | "run"> => ({
  describe: async () => detailsInCatalog(tool),
  run: async () => refusal("This tool's server is not reached in a rehearsal or a replay."),
});

/** Makes the MCP tools of one execution of a run. */
export function mcpToolsFrom(pool: McpPool) {
  // One that failed stays, so that a slow server is waited for once and not before every model call.
  const listings = new Map<string, Promise<Listing>>();

  function listingOf(server: McpServer): Promise<Listing> {
    const listing =
      listings.get(server.metadata.name) ??
      pool.listTools(server).then(
        (tools) => {
          listings.delete(server.metadata.name);
          return { tools };
        },
        (error: unknown) => ({ tools: [], problem: messageOf(error) }),
      );
    listings.set(server.metadata.name, listing);
    return listing;
  }

  return (server: McpServer, tool: Tool): Pick<AgentTool, "describe" | "run"> => {
    const name = runtimeNameOf(tool);
    const known = detailsInCatalog(tool);
    return {
      async describe(signal): Promise<ToolDetails> {
        const { tools, problem = missingToolMessage(server, name) } = await untilAborted(
          listingOf(server),
          signal,
        );
        const remote = tools.find((candidate) => candidate.name === name);
        if (!remote) return { ...known, problem };
        return {
          description: remote.description || known.description,
          parameters: remote.inputSchema,
          isRepeatable: isRepeatable(remote),
        };
      },

      async run(input, signal) {
        try {
          const result = await pool.callTool(server, name, input, signal);
          // The server is back, so the model can be told what its tools take.
          listings.delete(server.metadata.name);
          return result;
        } catch (error) {
          signal.throwIfAborted();
          return refusal(messageOf(error));
        }
      },
    };
  };
}
