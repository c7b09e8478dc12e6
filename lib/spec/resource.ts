import type * as z from "zod";
import { agentSchema } from "./agent";
import { promptSchema, skillSchema, specTemplateSchema } from "./knowledge";
import { modelSchema } from "./model";
import { playbookSchema } from "./playbook";
import { testSchema } from "./test";
import { mcpServerSchema, toolSchema } from "./tool";

export const RESOURCE_SCHEMAS = {
  Playbook: playbookSchema,
  Agent: agentSchema,
  Model: modelSchema,
  Prompt: promptSchema,
  Skill: skillSchema,
  SpecTemplate: specTemplateSchema,
  McpServer: mcpServerSchema,
  Tool: toolSchema,
  Test: testSchema,
};

export type Kind = keyof typeof RESOURCE_SCHEMAS;
export type ResourceOf<K extends Kind> = z.infer<(typeof RESOURCE_SCHEMAS)[K]>;
export type Resource = ResourceOf<Kind>;

export interface ResourceId {
  kind: Kind;
  name: string;
}

export const KINDS = Object.keys(RESOURCE_SCHEMAS) as Kind[];

export const isKind = (value: unknown): value is Kind => KINDS.includes(value as Kind);

/** A kind as it is written in addresses: "SpecTemplate" gives "spectemplates". */
export const collectionOf = (kind: Kind) => `${kind.toLowerCase()}s`;

export const kindOfCollection = (collection: string) =>
  KINDS.find((kind) => collectionOf(kind) === collection);

export const idOf = (resource: Resource): ResourceId => ({
  kind: resource.kind,
  name: resource.metadata.name,
});

export const keyOf = ({ kind, name }: ResourceId) => `${kind}/${name}`;

export const titleOf = ({ metadata }: Pick<Resource, "metadata">) => metadata.title?.trim() || metadata.name;
