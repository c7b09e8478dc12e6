import type { ToolCallPart, ToolDefinition } from "./model-call";

// The two tools with which an agent steers the flow. What they do follows from the reply alone.

export const TRANSFER_TOOL = "transfer_to_agent";
export const EXIT_TOOL = "exit_loop";

export interface HandoffTarget {
  nodeId: string;
  label: string;
  description?: string;
}

export interface FlowOptions {
  targets: HandoffTarget[];
  isInLoop: boolean;
}

export type Move = { type: "exit" } | { type: "handoff"; target: HandoffTarget };

export function flowTools({ targets, isInLoop }: FlowOptions): ToolDefinition[] {
  return [...(targets.length ? [transferTool(targets)] : []), ...(isInLoop ? [exitTool] : [])];
}

const exitTool: ToolDefinition = {
  name: EXIT_TOOL,
  description:
    "Ends the loop that you are working in. Call it only when your instructions say that the loop's work is done.",
  parameters: { type: "object", properties: {}, additionalProperties: false },
};

function transferTool(targets: HandoffTarget[]): ToolDefinition {
  const lines = targets.map(
    ({ nodeId, label, description }) => `- ${nodeId} (${label})${description ? `: ${description}` : ""}`,
  );
  return {
    name: TRANSFER_TOOL,
    description: `Hands the conversation to another agent, which answers in your place. Use it when one of these fits the request better than you do:\n${lines.join("\n")}`,
    parameters: {
      type: "object",
      properties: { agent_name: { type: "string", enum: targets.map(({ nodeId }) => nodeId) } },
      required: ["agent_name"],
      additionalProperties: false,
    },
  };
}

/** The move that a call to one of the two tools asks for, or what is wrong with it. */
export function readMove(
  tool: string,
  input: Record<string, unknown>,
  { targets }: FlowOptions,
): Move | string {
  if (tool === EXIT_TOOL) return { type: "exit" };
  const target = targets.find(({ nodeId }) => nodeId === input.agent_name);
  if (target) return { type: "handoff", target };
  const names = targets.map(({ nodeId }) => nodeId).join(", ");
  const fault =
    input.agent_name === undefined ? "is missing" : `cannot be ${JSON.stringify(input.agent_name)}`;
  return `agent_name ${fault}. Use one of: ${names}.`;
}

/** The call that a model would make, for a reply that no model wrote. `path` keeps its id apart from others. */
export function partsOfMove(path: string, move: { handoff?: string; exitLoop?: boolean }): ToolCallPart[] {
  const call = { type: "tool-call", callId: `played_${path.replace(/\W/g, "_")}` } as const;
  if (move.exitLoop) return [{ ...call, name: EXIT_TOOL, arguments: "{}" }];
  if (move.handoff === undefined) return [];
  return [{ ...call, name: TRANSFER_TOOL, arguments: JSON.stringify({ agent_name: move.handoff }) }];
}
