import type { Kind, ResourceOf } from "../spec/resource";
import type { SpecPath } from "./form-values";

export type FieldDescription = {
  label: string;
  path: SpecPath;
  help?: string;
  /** What applies while the field is empty, or an example. */
  placeholder?: string;
} & ({ control: "identifier" | "number" | "long-text" } | { control: "reference"; to: Kind });

export interface SectionDescription {
  title: string;
  columns: 2 | 3;
  fields: FieldDescription[];
}

/** All that the catalog's list and form need to know about one kind of resource. */
export interface KindDescription<K extends Kind = Kind> {
  kind: K;
  /** In lower case, as in the middle of a sentence. */
  noun: string;
  /** As a heading. */
  plural: string;
  purpose: string;
  titlePlaceholder: string;
  descriptionHelp?: string;
  blank: ResourceOf<K>;
  sections: SectionDescription[];
  columns: { heading: string; isCode?: boolean; textOf(resource: ResourceOf<K>): string | undefined }[];
}
