import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely } from "kysely";
import { AppError, isAppError, messageOf } from "../spec/app-error";
import { migrate } from "./migrate";
import { SqliteFileDialect } from "./sqlite-dialect";
import type { Database, Tables } from "./tables";

/** Opens the data folder's database, making both on first use. */
export async function openDatabase(dataDir: string): Promise<Database> {
  const db = new Kysely<Tables>({ dialect: new SqliteFileDialect(join(dataDir, "studio.db")) });
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    await migrate(db);
    return db;
  } catch (error) {
    await db.destroy().catch(() => undefined);
    if (isAppError(error)) throw error;
    throw new AppError(
      "unavailable",
      `Cannot open the database in ${dataDir}: ${messageOf(error)}. Mend the folder, or set PLAYBOOK_DATA_DIR to another.`,
    );
  }
}
