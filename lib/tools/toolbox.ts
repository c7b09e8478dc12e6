import type { AgentTool } from "../engine/agent-tool";
import { cutToSize } from "../engine/answers";
import type { Effects } from "../engine/turn";
import type { CatalogView } from "../spec/catalog-view";
import type { Playbook } from "../spec/playbook";
import type { Kind } from "../spec/resource";
import { builtInToolOf, runtimeNameOf, type Tool } from "../spec/tool";
import { builtInTool } from "./built-in/built-in-tool";
import { skillTools, templateTools } from "./knowledge-tools";
import { mcpToolsFrom, offlineMcpTool } from "./mcp/mcp-tools";
import type { McpPool } from "./mcp/pool";
import { assignNames, type NameWish, withPrefix } from "./tool-names";

type Offer = AgentTool & NameWish & { identity: string };

/** The tools of one execution of a run, from the resources that it pinned. With no pool, no server is reached. */
export function openToolbox(
  { spec }: Playbook,
  catalog: Pick<CatalogView, "find">,
  pool?: McpPool,
): Effects["toolsFor"] {
  const mcpTool = pool ? mcpToolsFrom(pool) : offlineMcpTool;
  const findAll = <K extends Kind>(kind: K, names: string[] = []) =>
    [...new Set(names)].flatMap((name) => catalog.find(kind, name) ?? []);

  function offerOf(tool: Tool): Offer | undefined {
    const needsApproval = tool.spec.requireApproval === true;
    if (tool.spec.type === "built-in") {
      const name = builtInToolOf(tool);
      return name && { ...builtInTool(name), name, owner: "built_in", identity: name, needsApproval };
    }
    const server = catalog.find("McpServer", tool.spec.mcpServer?.name ?? "");
    if (!server) return undefined;
    const { type, url, stdioName, auth, tool_name_prefix, require_confirmation } = server.spec;
    const place = type === "stdio" ? stdioName : [new URL(url ?? "").href, auth?.secret];
    return {
      ...mcpTool(server, tool),
      name: withPrefix(tool_name_prefix, runtimeNameOf(tool)),
      owner: server.metadata.name,
      identity: JSON.stringify([place, runtimeNameOf(tool)]),
      needsApproval: needsApproval || require_confirmation === true,
    };
  }

  return (agent) => {
    const enabled = findAll("Tool", agent?.spec.tools).filter((tool) => tool.spec.enabled !== false);
    const offers = mergeTwins(enabled.flatMap((tool) => offerOf(tool) ?? []));
    return [
      ...assignNames(offers).map(toAgentTool),
      ...skillTools(findAll("Skill", [...(spec.skills ?? []), ...(agent?.spec.skills ?? [])])),
      ...templateTools(findAll("SpecTemplate", spec.spectemplates)),
    ];
  };
}

/** Several Tools may stand for one tool. If any of them needs approval, no other is a way around it. */
function mergeTwins(offers: Offer[]): Offer[] {
  return offers.flatMap((offer) => {
    const twins = offers.filter(({ identity }) => identity === offer.identity);
    if (twins.find(({ owner }) => owner === offer.owner) !== offer) return [];
    return { ...offer, needsApproval: twins.some(({ needsApproval }) => needsApproval) };
  });
}

function toAgentTool({ name, needsApproval, describe, run }: Offer): AgentTool {
  return { name, needsApproval, describe, run: async (...call) => cutToSize(await run(...call)) };
}
