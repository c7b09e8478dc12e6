import { argumentsOf } from "../../spec/planner/arguments";
import type { Resource } from "../../spec/resource";
import { hasCatalog, serverOf, withClient } from "../client/connect";
import { badUsage } from "../exit";
import { readSources } from "../files/sources";
import type { RunFlags } from "../flags";
import type { Io } from "../io";
import { clashOf, hasFlag } from "./argument-flags";
import { findLionFile, isPlaybookFile } from "./find-playbook";

/**
 * After a playbook's name, `--url` could be its argument `url`. Asking that address for the playbook would
 * tell too late, so this refuses first: if the playbook is known here to have one, or if a token is at stake.
 */
export async function assertUrlIsServer(io: Io, target: string, flags: RunFlags, wordsAfterName: string[]) {
  const isInDoubt = hasFlag(wordsAfterName, "--url") && !flags.arg?.some((pair) => pair.startsWith("url="));
  // A file is read before any server is asked.
  if (!isInDoubt || isPlaybookFile(target, io)) return;

  if ((await namesakesOf(target, flags, io)).some(takesUrl)) throw clashOf("url");
  if (io.env.PLAYBOOK_TOKEN?.trim() && serverOf(flags, io) !== serverOf({}, io)) {
    throw badUsage(
      "After the playbook's name, --url could be one of its arguments, so PLAYBOOK_TOKEN was not sent there. " +
        "Put --url before the name, or give the argument as --arg url=VALUE.",
    );
  }
}

const takesUrl = (resource: Resource | undefined) =>
  resource?.kind === "Playbook" &&
  argumentsOf(resource.spec.planner ?? {}).some(({ name }) => name === "url");

/** What the name would mean without `--url`. A place that cannot be read has no say. */
async function namesakesOf(name: string, { dataDir }: RunFlags, io: Io) {
  const findSaved = async () =>
    hasCatalog({ dataDir }, io)
      ? withClient({ ...io, examplesDir: undefined }, { dataDir }, (client) => client.find("Playbook", name))
      : undefined;
  const lionFile = findLionFile(name, io);
  const inFile = lionFile ? (await readSources([lionFile], io)).resources : [];
  return [await findSaved().catch(() => undefined), ...inFile.map(({ resource }) => resource)];
}
