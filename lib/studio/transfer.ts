import type { Caller } from "../access/caller";
import type { DefaultModelSource } from "../runs/default-model";
import { loadPlaybook } from "../runs/load-playbook";
import { AppError } from "../spec/app-error";
import { viewOf } from "../spec/catalog-view";
import { diagnose } from "../spec/diagnose";
import { needsOf } from "../spec/files/needs";
import { normalise } from "../spec/files/normalise";
import { type ReadResource, readResources } from "../spec/files/read-resources";
import { isSameJson } from "../spec/json";
import { summarise } from "../spec/parse-input";
import type { Stored } from "../spec/resource";
import { idOf, keyOf, type Resource } from "../spec/resource";
import { listTests, readBeneath, readWithDependencies } from "../store/resources";
import type { Secrets } from "../store/secret-store";
import type { Database } from "../store/tables";
import { inSnapshot } from "../store/transactions";
import { assertMayEdit, writeResource } from "./save-resource";
import type { ImportChange, ImportOptions, Transfer } from "./studio";

const MOST_NAMED = 20;

interface Incoming extends ReadResource {
  previous?: Stored;
  action: ImportChange["action"];
}

const isWritten = ({ action }: Pick<Incoming, "action">) => action === "add" || action === "replace";

export function createTransfer(
  db: Database,
  caller: Caller,
  defaultModel: DefaultModelSource,
  secrets: Secrets,
): Transfer {
  return {
    exportPlaybook: (name) =>
      inSnapshot(db, async (transaction) => {
        const { stored } = await loadPlaybook(transaction, defaultModel, name);
        const tests = await listTests(transaction, name);
        return withStoredDependencies(
          transaction,
          [...stored, ...tests].map(({ resource }) => resource),
        );
      }),

    async importFile(content, options = {}) {
      const { resources, errors, leftOut, givenName } = readResources(
        content,
        options.name,
        options.fallbackName,
      );
      if (errors.length) throw new AppError("invalid", `Nothing was imported. ${summarise(errors)}`, errors);
      const storedSecrets = await secrets.list();

      return db.transaction().execute(async (transaction) => {
        const incoming = await compare(transaction, resources, options);
        refuseConflicts(incoming, options);
        for (const { resource } of incoming.filter(isWritten)) assertMayEdit(caller, idOf(resource));
        const involved = await withStoredDependencies(
          transaction,
          incoming.map(({ resource }) => resource),
        );
        const catalog = viewOf({
          resources: involved,
          hasDefaultModel: Boolean(await defaultModel.read(transaction)),
        });
        return {
          resources: options.dryRun
            ? incoming.map(({ resource }) => resource)
            : await save(transaction, caller, incoming),
          changes: incoming.map(({ resource, action }) => ({ ...idOf(resource), action })),
          diagnostics: incoming.flatMap(({ resource, locate }) => diagnose(resource, catalog).map(locate)),
          needs: needsOf(involved, catalog, storedSecrets),
          leftOut,
          givenName,
        };
      });
    },
  };
}

async function compare(db: Database, resources: ReadResource[], options: ImportOptions): Promise<Incoming[]> {
  const draft = options.intoDraft && resources.find(({ resource }) => resource.kind === "Playbook");
  const found = await readWithDependencies(
    db,
    resources.map(({ resource }) => idOf(resource)),
  );
  const stored = new Map(found.map((each) => [keyOf(idOf(each.resource)), each]));
  return resources.map((read) => {
    const previous = stored.get(keyOf(idOf(read.resource)));
    if (read === draft) return { ...read, action: "load" };
    if (!previous) return { ...read, action: "add" };
    // The stored one is read as a file would be, so that its own export never differs from it.
    if (isSameJson(normalise(previous.resource), read.resource)) return { ...read, previous, action: "keep" };
    if (!options.skipDiffering) return { ...read, previous, action: "replace" };
    return { resource: previous.resource, locate: (problem) => problem, previous, action: "skip" };
  });
}

function refuseConflicts(incoming: Incoming[], { replace }: ImportOptions) {
  const conflicts = incoming.filter(({ action }) => action === "replace");
  if (replace || !conflicts.length) return;
  const named = conflicts
    .slice(0, MOST_NAMED)
    .map(({ resource }) => `the ${resource.kind} "${resource.metadata.name}"`);
  const list = named.join(", ") + (conflicts.length > MOST_NAMED ? " and more" : "");
  throw new AppError(
    "already_exists",
    `Nothing was imported, since the catalog has another version of ${list}. Rename them in the file, or import with replace=true.`,
  );
}

/** These resources, and the stored ones that they lead to and do not replace. */
async function withStoredDependencies(db: Database, resources: Resource[]): Promise<Resource[]> {
  return [...resources, ...(await readBeneath(db, resources)).map(({ resource }) => resource)];
}

async function save(db: Database, caller: Caller, incoming: Incoming[]): Promise<Resource[]> {
  const saved: Resource[] = [];
  for (const { resource, previous, action } of incoming) {
    const stored = isWritten({ action }) ? await writeResource(db, caller, resource, previous) : previous;
    saved.push(stored?.resource ?? resource);
  }
  return saved;
}
