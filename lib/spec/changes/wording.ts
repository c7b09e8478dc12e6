import type { JsonPath } from "../diagnostic";

const LONGEST_VALUE = 60;

const FIELD_NAMES = new Map([
  ["metadata.name", "the name"],
  ["metadata.title", "the title"],
  ["metadata.description", "the description"],
  ["metadata.tags", "the tags"],
  ["spec.description", "the flow's description"],
  ["spec.prompts", "the prompts"],
  ["spec.skills", "the skills"],
  ["spec.spectemplates", "the spec templates"],
  ["spec.miaFlow", "Enable on Mia Flow"],
  ["spec.miaFlow.mode", "the launch mode"],
  ["spec.miaFlow.showOnHome", "Show on Home"],
  ["spec.nextTurn", "the start of the next turn"],
  ["spec.limits.modelCalls", "the limit on model calls"],
  ["spec.limits.handoffs", "the limit on handoffs"],
  ["spec.limits.timeoutSeconds", "the time limit in seconds"],
]);

const NODE_FIELD_NAMES = new Map([
  ["label", "the label"],
  ["type", "the type"],
  ["ref", "the agent"],
  ["description", "the description"],
  ["maxIterations", "the number of rounds"],
  ["exitWhen", "the exit condition"],
  ["outputKey", "the output key"],
  ["model", "the model"],
]);

/** Lists whose order means nothing, and what one item of each is called. */
const NAME_LISTS = new Map([
  ["metadata.tags", "tag"],
  ["spec.prompts", "prompt"],
  ["spec.skills", "skill"],
  ["spec.spectemplates", "spec template"],
]);

export const itemNameOf = (path: JsonPath) =>
  path.length === 2 ? NAME_LISTS.get(path.join(".")) : undefined;

export const unknownFieldName = (path: JsonPath) => `the field “${path.join(".")}”`;

export const fieldName = (path: JsonPath) => FIELD_NAMES.get(path.join(".")) ?? unknownFieldName(path);

export const nodeFieldName = (path: JsonPath, label: string) =>
  `${NODE_FIELD_NAMES.get(path.join(".")) ?? unknownFieldName(path)} of ${label}`;

export function showValue(value: unknown, longest = LONGEST_VALUE): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  const letters = [...(typeof value === "string" ? value : JSON.stringify(value))];
  const text = letters.slice(0, longest).join("") + (letters.length > longest ? "…" : "");
  return typeof value === "string" ? `“${text}”` : text;
}

export function describeField(name: string, before: unknown, after: unknown): string {
  if (after === undefined || (after === "" && before !== undefined)) return `Cleared ${name}`;
  if (typeof after === "boolean") return `Turned ${showValue(after)} ${name}`;
  if (before === undefined || before === "") return `Set ${name} to ${showValue(after)}`;
  const [from, to] = [showValue(before), showValue(after)];
  return from === to ? `Edited ${name}` : `Changed ${name} from ${from} to ${to}`;
}
