import { parseCondition, testsEmptinessOf } from "../spec/condition";
import { DEFAULTS } from "../spec/limits";
import type { ModelArguments } from "../spec/model";
import { settingsOf } from "../spec/node-settings";
import { type FlowNode, labelOf } from "../spec/playbook";
import { fillTemplate } from "../spec/template";
import type { AgentTool } from "./agent-tool";
import type { NamedModel } from "./entry";
import type { FlowOptions } from "./flow-tools";
import { failure } from "./outcome";
import type { Scope } from "./scope";
import type { Turn } from "./turn";

/** All that an agent step needs to know of its agent and its place, so that it knows nothing of the tree. */
export interface AgentBrief {
  label: string;
  /** With its keys filled. */
  instruction: string;
  model: NamedModel;
  arguments?: ModelArguments;
  outputKey?: string;
  maxCalls: number;
  mayBeEmpty: boolean;
  flow: FlowOptions;
  tools: AgentTool[];
  /** It has a tool other than `exit_loop`. */
  needsTools: boolean;
}

export function briefFor(turn: Turn, node: FlowNode, scope: Scope): AgentBrief {
  const { agent, model: modelName, outputKey } = settingsOf(node, turn.catalog);
  const model = modelFor(turn, node, modelName);
  // A remote agent has tools of its own, and cannot be offered ours.
  const isRemote = model.spec.provider === "a2a";
  const tools = isRemote ? [] : turn.toolsFor(agent);
  const loops = turn.tree.ancestorsOf(node.id).filter(({ type }) => type === "loop");
  const targets = turn.tree.handoffTargetsOf(node.id).map((target) => ({
    nodeId: target.id,
    label: labelOf(target),
    description: settingsOf(target, turn.catalog).description,
  }));
  return {
    label: labelOf(node),
    instruction: fillTemplate(agent?.spec.instruction ?? "", scope.keys, turn.writtenKeys),
    model,
    arguments: agent?.spec.model_arguments,
    outputKey,
    maxCalls: agent?.spec.maxCalls ?? DEFAULTS.agentCalls,
    mayBeEmpty: outputKey !== undefined && loops.some((loop) => waitsForEmpty(loop, outputKey)),
    flow: { targets, isInLoop: loops.length > 0 },
    tools,
    needsTools: tools.length + targets.length > 0,
  };
}

function waitsForEmpty(loop: FlowNode, key: string): boolean {
  const { condition } = parseCondition(loop.exitWhen ?? "");
  return condition !== undefined && testsEmptinessOf(condition, key);
}

function modelFor({ catalog, defaultModel }: Turn, node: FlowNode, name?: string): NamedModel {
  const spec = name ? catalog.find("Model", name)?.spec : undefined;
  const model = name ? spec && { name, spec } : defaultModel;
  if (model) return model;
  throw failure("model_error", node.id, `"${labelOf(node)}" has no model. Connect one, then resume the run.`);
}
