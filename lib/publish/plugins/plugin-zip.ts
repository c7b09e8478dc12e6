import { strToU8, type Zippable, zipSync } from "fflate";
import { AppError } from "../../spec/app-error";
import type { FileContent, Studio } from "../../studio/studio";
import { IDE_NAMES, IDES, isIdeName } from "./ides";
import { pluginOf } from "./plugin-files";

/** A zip counts its files in 16 bits. */
const MOST_FILES = 0xfffe;
const UNIX = 3;
const PLAIN_FILE = 0o100644;
const PROGRAM = 0o100755;
const SKILL_SCRIPT = /^skills\/[^/]+\/scripts\//;

interface PluginRequest {
  playbook: string;
  ide: unknown;
  /** Where the plugin reaches this app. */
  origin: string;
}

/** A zip of one folder, which is the plugin. */
export async function pluginZip(
  studio: Studio,
  { playbook, ide, origin }: PluginRequest,
): Promise<FileContent> {
  if (!isIdeName(ide)) throw new AppError("bad_request", `"for" must be one of ${IDE_NAMES.join(", ")}.`);
  const { name, files } = pluginOf(await studio.transfer.exportPlaybook(playbook), IDES[ide], origin);
  if (files.size > MOST_FILES)
    throw new AppError(
      "too_large",
      `The plugin would have over ${MOST_FILES} files. Remove some from its skills.`,
    );
  const entries: Zippable = {};
  for (const [path, content] of files) {
    const mode = SKILL_SCRIPT.test(path) && content.startsWith("#!") ? PROGRAM : PLAIN_FILE;
    entries[`${name}/${path}`] = [strToU8(content), { os: UNIX, attrs: mode << 16 }];
  }
  return {
    name: `${name}-${ide}.zip`,
    mediaType: "application/zip",
    bytes: new Uint8Array(zipSync(entries)),
  };
}
