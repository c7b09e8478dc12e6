import { idOf, type Kind, keyOf, type Resource, type ResourceOf } from "./resource";

/** The resources that a check or a run can see. Plain data, so it can be sent to the browser. */
export interface CatalogSnapshot {
  resources: Resource[];
  hasDefaultModel: boolean;
}

export interface CatalogView {
  find<K extends Kind>(kind: K, name: string): ResourceOf<K> | undefined;
  hasDefaultModel: boolean;
}

export function viewOf({ resources, hasDefaultModel }: CatalogSnapshot): CatalogView {
  const byKey = new Map(resources.map((resource) => [keyOf(idOf(resource)), resource]));
  return {
    find: <K extends Kind>(kind: K, name: string) =>
      byKey.get(keyOf({ kind, name })) as ResourceOf<K> | undefined,
    hasDefaultModel,
  };
}
