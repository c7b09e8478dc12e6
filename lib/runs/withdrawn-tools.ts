import { assertRole, type Caller, hasRole, roleToEdit } from "../access/caller";
import type { Pins } from "../engine/entry";
import { isSameJson } from "../spec/json";
import { idOf, type Kind, keyOf } from "../spec/resource";
import { findResource, readBeneath, readRevisions } from "../store/resources";
import type { Database } from "../store/tables";
import { assertMayBring } from "./unsaved-resources";

/** What lets a run act on the world. */
const REACHING_OUT: Kind[] = ["Tool", "McpServer"];

/**
 * An old run can be given new words, so its pins would keep a tool that was since taken away, or put behind an
 * approval. Using one takes the role that could bring it back, and so does using a playbook that was deleted.
 */
export async function assertMayRunAgain(db: Database, caller: Caller, playbook: string, pins: Pins) {
  // Their role may have changed since they brought them.
  await assertMayBring(db, caller, pins.unsaved ?? []);
  if (hasRole(caller, "admin")) return;
  const pinned = (await readRevisions(db, pins.revisionIds)).map(({ resource }) => resource);
  const tools = pinned.filter(({ kind }) => REACHING_OUT.includes(kind));

  if (!(await findResource(db, "Playbook", playbook))) {
    assertRole(caller, "editor", "run a playbook that was deleted");
  }
  // An editor may give the playbook any server of the catalog.
  const wanted = hasRole(caller, "editor")
    ? tools.map(idOf)
    : [{ kind: "Playbook" as const, name: playbook }];
  const today = new Map(
    (await readBeneath(db, [], wanted)).map(({ resource }) => [keyOf(idOf(resource)), resource.spec]),
  );
  for (const tool of tools) {
    if (isSameJson(today.get(keyOf(idOf(tool))), tool.spec)) continue;
    const deed = `run this as it was, since the ${tool.kind} "${tool.metadata.name}" has been changed or taken away`;
    assertRole(caller, roleToEdit(tool.kind), deed);
  }
}
