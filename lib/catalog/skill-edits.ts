import type { Skill } from "../spec/knowledge";
import { filesOf, leavesFolder, type SkillFile, withFiles } from "../spec/skill-files";

export function fileNameProblem({ field, name }: SkillFile, others: SkillFile[]) {
  if (!name) return "Give the file a name, such as words.md.";
  if (leavesFolder(name)) return "Use a path inside the folder, with no .. and no slash at the start.";
  const isTaken = others.some((other) => other.field === field && other.name === name);
  return isTaken ? "This folder has a file of that name. Choose a different one." : undefined;
}

/** Takes an imported skill's text and files. A stored skill keeps the name and title by which others know it. */
export function withImport(draft: Skill, imported: Skill, isNew: boolean): Skill {
  const { metadata, spec } = imported;
  const details = isNew ? metadata : { description: metadata.description ?? draft.metadata.description };
  const merged = {
    ...draft,
    metadata: { ...draft.metadata, ...details },
    spec: { ...draft.spec, manifest: spec.manifest },
  };
  return withFiles(merged, filesOf(imported));
}
