import { isRecord, tryParseJson } from "../spec/json";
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

export interface Answer {
  text: string;
  isError: boolean;
}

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

/** The move that a reply's calls make, if any, and the answer to each of them. */
export function readMoves(
  calls: readonly ToolCallPart[],
  options: FlowOptions,
): { move?: Move; answers: Answer[] } {
  const readings = calls.map((call) => readCall(call, options));
  const moves = readings.filter((reading) => typeof reading !== "string");
  const move = moves.find(({ type }) => type === "exit") ?? moves[0];
  const answers = readings.map((reading): Answer => {
    if (typeof reading === "string") return { text: reading, isError: true };
    if (reading.type === "exit") return { text: "The loop has ended.", isError: false };
    if (reading === move) return { text: `Handed off to ${reading.target.label}.`, isError: false };
    const winner = move?.type === "handoff" ? `the handoff to ${move.target.label}` : EXIT_TOOL;
    return {
      text: `No handoff was made here: ${winner} in the same reply took effect instead.`,
      isError: true,
    };
  });
  return { move, answers };
}

/** A move, or what is wrong with the call. */
function readCall(call: ToolCallPart, options: FlowOptions): Move | string {
  const offered = flowTools(options).map(({ name }) => name);
  if (!offered.includes(call.name)) {
    const instead = offered.length
      ? `Your tools are: ${offered.join(", ")}.`
      : "You have no tools; answer with text.";
    return `There is no tool named "${call.name}". ${instead}`;
  }
  const input = call.arguments.trim() ? tryParseJson(call.arguments) : null;
  if (input !== null && !isRecord(input)) {
    return `The arguments of ${call.name} are not a valid JSON object. Call it again with valid arguments.`;
  }
  if (call.name === EXIT_TOOL) return { type: "exit" };

  const target = options.targets.find(({ nodeId }) => nodeId === input?.agent_name);
  if (target) return { type: "handoff", target };
  const names = options.targets.map(({ nodeId }) => nodeId).join(", ");
  const fault =
    input?.agent_name === undefined ? "is missing" : `cannot be ${JSON.stringify(input.agent_name)}`;
  return `agent_name ${fault}. Use one of: ${names}.`;
}
