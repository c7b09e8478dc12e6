import * as z from "zod";
import { tryParseJson } from "../../spec/json";
import { NODE_TYPES, type Playbook, type PlaybookSpec } from "../../spec/playbook";
import { titleOf } from "../../spec/resource";
import type { EditorState } from "../editor-store";

// A draft may hold a bad name or a number out of range, so this asks only for what the editor needs to open.
const nodeShape = z.object({
  id: z.string(),
  label: z.string(),
  type: z.enum(NODE_TYPES),
  position: z.object({ x: z.number(), y: z.number() }),
});
const edgeShape = z.object({ source: z.string(), target: z.string() });
const plannerShape = z.object({
  prompt: z.string(),
  args: z.record(z.string(), z.object({})),
  roles: z.array(z.string()),
  tools: z.array(z.string()),
  artifacts: z.object({ expected: z.array(z.object({ id: z.string(), path: z.string() })).optional() }),
});
const specShape = z.object({
  flow: z
    .object({ nodes: z.array(nodeShape), edges: z.array(edgeShape) })
    .partial()
    .optional(),
  planner: plannerShape.partial().optional(),
});
const playbookShape = z.object({
  metadata: z.object({ name: z.string(), title: z.string().optional() }),
  spec: specShape,
});
const anySpec = z.custom<PlaybookSpec>((value) => specShape.safeParse(value).success);
const anyPlaybook = z.custom<Playbook>((value) => playbookShape.safeParse(value).success);

/** Browsers hold drafts across releases. To change this, add a version, and go on reading the older ones. */
const keptDraftSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** ISO 8601. */
  keptAt: z.string(),
  /** The playbook whose editor it was made in, or "" for the editor of a new one. */
  home: z.string(),
  /** The revision that it was made from. Absent when saving it is to create a playbook. */
  base: z.object({ resource: anyPlaybook, etag: z.string() }).optional(),
  playbook: anyPlaybook,
  /** The flow of a draft that is now planned, or the planner of one that is now drawn. */
  setAside: anySpec.optional(),
  typedJson: z.object({ text: z.string(), status: z.enum(["applied", "unapplied", "overtaken"]) }).optional(),
  step: z.enum(["overview", "flow", "resources"]).catch("flow"),
  view: z.enum(["canvas", "json"]).catch("canvas"),
});

export type KeptDraft = z.infer<typeof keptDraftSchema>;

/** Undefined for text that is damaged, or that a later release wrote. */
export const readDraft = (text: string): KeptDraft | undefined =>
  keptDraftSchema.safeParse(tryParseJson(text)).data;

export const homeOf = ({ baseline }: Pick<EditorState, "baseline">) => baseline.metadata.name;

export function draftToKeep(id: string, state: EditorState): KeptDraft {
  const { baseline, etag, playbook, lastSeen, typedJson, step, view } = state;
  const base = etag === undefined ? undefined : { resource: baseline, etag };
  return {
    version: 1,
    id,
    keptAt: new Date().toISOString(),
    home: homeOf(state),
    base,
    playbook,
    setAside: playbook.spec.planner ? { flow: lastSeen.flow } : { planner: lastSeen.planner },
    typedJson,
    step,
    view,
  };
}

export const draftTitle = (draft: KeptDraft) => titleOf(draft.playbook) || "Untitled playbook";

/** The draft of a deleted playbook opens as a new one. */
export function draftAddress({ id, home }: KeptDraft, savedNames: readonly string[]): string {
  return `/playbooks/${savedNames.includes(home) ? `${home}/edit` : "new"}?draft=${id}`;
}
