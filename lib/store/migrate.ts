import type { Kysely } from "kysely";
import { AppError } from "../spec/app-error";
import { initial } from "./migrations/0001-initial";

export type Migration = (db: Kysely<unknown>) => Promise<void>;

/** Migration N is at index N − 1. A released one is never edited: add another. */
const MIGRATIONS: readonly Migration[] = [initial];

/**
 * Brings the database up to date in one transaction, so that a crash or a second process never meets
 * half a schema. Kysely's own migrator uses neither a transaction nor a lock on SQLite.
 */
export async function migrate<Tables>(database: Kysely<Tables>, migrations = MIGRATIONS): Promise<void> {
  const db = database as unknown as Kysely<{ migrations: { version: number; applied_at: number } }>;
  await db.transaction().execute(async (transaction) => {
    await transaction.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("version", "integer", (column) => column.primaryKey())
      .addColumn("applied_at", "bigint", (column) => column.notNull())
      .execute();
    const applied = await transaction.selectFrom("migrations").select("version").execute();
    if (applied.length > migrations.length) {
      throw new AppError(
        "unavailable",
        `The database is at version ${applied.length}, and this release reads up to ${migrations.length}. Upgrade Playbook Studio. The data was not changed.`,
      );
    }
    for (const [index, migration] of migrations.entries()) {
      if (index < applied.length) continue;
      await migration(transaction as unknown as Kysely<unknown>);
      await transaction
        .insertInto("migrations")
        .values({ version: index + 1, applied_at: Date.now() })
        .execute();
    }
  });
}
