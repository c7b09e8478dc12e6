import type { PlaybookSpec } from "../playbook";
import { patch } from "./patch";

export type Limits = NonNullable<PlaybookSpec["limits"]>;
export type ResourceList = "prompts" | "skills" | "spectemplates";

/** With no limit left, `limits` goes too. */
export function setLimits(spec: PlaybookSpec, changes: Partial<Limits>): PlaybookSpec {
  const limits = patch(spec.limits ?? {}, changes);
  return patch(spec, { limits: Object.keys(limits).length ? limits : undefined });
}

export function setListed(spec: PlaybookSpec, list: ResourceList, name: string, listed: boolean): PlaybookSpec {
  const names = spec[list] ?? [];
  if (names.includes(name) === listed) return spec;
  return patch(spec, { [list]: listed ? [...names, name] : names.filter((other) => other !== name) });
}
