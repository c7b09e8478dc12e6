import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AppError } from "../spec/app-error";
import { type Cipher, createCipher, KEY_BYTES } from "./cipher";
import { readSetting, writeSetting } from "./settings";
import type { Database } from "./tables";

const KEY_FILE = "secret.key";
const PROOF = "encryption key";

export interface KeySettings {
  dataDir: string;
  /** PLAYBOOK_ENCRYPTION_KEY, which beats the data folder's file. */
  given?: string;
  /** Other machines may use the database too. */
  isShared: boolean;
}

/** The cipher for the database's secrets. */
export async function openCipher(db: Database, settings: KeySettings): Promise<Cipher> {
  const cipher = cipherOf(settings);
  // Only the first opening writes, so later ones work while the database is locked, full or read-only.
  if (await isKeyOf(db, cipher)) return cipher;
  await db.transaction().execute((transaction) => bindKey(transaction, cipher, settings));
  return cipher;
}

export const cipherOf = ({ dataDir, given }: KeySettings) =>
  createCipher(given ? readGivenKey(given) : loadKeyFile(dataDir));

/**
 * The database keeps a proof of its key, and another key is refused, since two processes with two keys would
 * each store what the other cannot read. Only a lone data folder that lost its key file starts afresh, so that
 * its other data stays within reach.
 */
export async function bindKey(transaction: Database, cipher: Cipher, settings: KeySettings): Promise<void> {
  if (await isKeyOf(transaction, cipher)) return;
  const { dataDir, given, isShared } = settings;
  const isReplaceable = !given && !isShared;
  const proof = await readSetting(transaction, "keyProof");
  if (proof && !(proof.isReplaceable && isReplaceable)) {
    const used = given ? "PLAYBOOK_ENCRYPTION_KEY" : join(dataDir, KEY_FILE);
    throw new AppError(
      "unavailable",
      `${used} is not the key that this database was first opened with. Set PLAYBOOK_ENCRYPTION_KEY to that key, or to the text of the secret.key that holds it. The data was not changed.`,
    );
  }
  await writeSetting(transaction, "keyProof", { sealed: cipher.seal("", PROOF), isReplaceable });
}

export async function isKeyOf(db: Database, cipher: Cipher): Promise<boolean> {
  const proof = await readSetting(db, "keyProof");
  return proof !== undefined && cipher.open(proof.sealed, PROOF) !== undefined;
}

/** The key in the data folder's file, if it has one, whichever key is in use. */
export const findKeyFile = (dataDir: string) =>
  existsSync(join(dataDir, KEY_FILE)) ? loadKeyFile(dataDir) : undefined;

export function readGivenKey(text: string, variable = "PLAYBOOK_ENCRYPTION_KEY"): Buffer {
  const key = Buffer.from(text, /^[\da-f]{64}$/i.test(text) ? "hex" : "base64");
  if (key.length === KEY_BYTES) return key;
  throw new AppError(
    "invalid",
    `${variable} must be ${KEY_BYTES} bytes in base64 or hex. Make one with: openssl rand -base64 ${KEY_BYTES}`,
  );
}

/** The data folder's encryption key, made on first use. */
function loadKeyFile(dataDir: string): Buffer {
  const path = join(dataDir, KEY_FILE);
  if (!existsSync(path)) createKeyFile(path);
  const key = Buffer.from(readFileSync(path, "utf8").trim(), "base64");
  if (key.length === KEY_BYTES) return key;
  throw new AppError(
    "unavailable",
    `${path} does not hold an encryption key. Put back your copy of it, or delete it and enter your API keys again.`,
  );
}

function createKeyFile(path: string) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const content = `${randomBytes(KEY_BYTES).toString("base64")}\n`;
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    // A link appears whole and never replaces a file, so processes that start together agree on one key.
    linkSync(draft, path);
  } catch {
    // Some file systems have no links.
    if (!existsSync(path)) writeFileSync(path, content, { mode: 0o600, flag: "wx", flush: true });
  } finally {
    rmSync(draft);
  }
}
