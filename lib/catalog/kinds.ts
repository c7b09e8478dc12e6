import { collectionOf } from "../spec/resource";
import type { KindDescription } from "./kind-description";
import { AGENT } from "./kinds/agent";
import { MODEL } from "./kinds/model";

/** The kinds that have pages under /catalog. */
export const CATALOG_KINDS = { Agent: AGENT, Model: MODEL };

export type CatalogKind = keyof typeof CATALOG_KINDS;

export const descriptionOf = (kind: CatalogKind): KindDescription<CatalogKind> => CATALOG_KINDS[kind];

export const catalogKindOf = (collection: string): CatalogKind | undefined =>
  Object.values(CATALOG_KINDS).find(({ kind }) => collectionOf(kind) === collection)?.kind;
