import { originOf } from "../spec/address";
import { AppError } from "../spec/app-error";
import { parseInput } from "../spec/parse-input";
import { secretSchema } from "../studio/requests";
import type { Secrets } from "../studio/studio";
import type { Cipher } from "./cipher";
import type { Database } from "./tables";

export interface SecretStore extends Secrets {
  /** The value, for a request to `address`. Refuses unless that is the origin it was entered for. */
  reveal(name: string, address: string): Promise<string>;
}

/** The origin is sealed in with the value, so editing the row cannot send a key elsewhere. */
export const contextOf = (name: string, origin: string) => `${name} ${origin}`;

export function createSecretStore(db: Database, cipher: Cipher): SecretStore {
  const find = (from: Database, name: string) =>
    from.selectFrom("secrets").selectAll().where("name", "=", name).executeTakeFirst();

  return {
    list: () => db.selectFrom("secrets").select(["name", "origin"]).orderBy("name").execute(),

    async put(name, input) {
      const secret = parseInput(secretSchema, { ...input, name });
      const { origin } = new URL(secret.origin);
      const fields = {
        origin,
        sealed: cipher.seal(secret.value, contextOf(name, origin)),
        updated_at: Date.now(),
      };
      return db.transaction().execute(async (transaction) => {
        const created = !(await find(transaction, name));
        await transaction
          .insertInto("secrets")
          .values({ name, ...fields })
          .onConflict((conflict) => conflict.column("name").doUpdateSet(fields))
          .execute();
        return { name, origin, created };
      });
    },

    async remove(name) {
      const { numDeletedRows } = await db.deleteFrom("secrets").where("name", "=", name).executeTakeFirst();
      if (!numDeletedRows) throw new AppError("not_found", `There is no secret named "${name}".`);
    },

    async reveal(name, address) {
      const row = await find(db, name);
      if (!row) throw new AppError("not_found", `There is no secret named "${name}". Enter the key again.`);
      if (row.origin !== originOf(address)) {
        throw new AppError(
          "forbidden",
          `The secret "${name}" was entered for ${row.origin}, so it is not sent to ${originOf(address)}. Enter a key for that address.`,
        );
      }
      const value = cipher.open(row.sealed, contextOf(name, row.origin));
      if (value !== undefined) return value;
      throw new AppError(
        "unavailable",
        `The secret "${name}" does not open with this data folder's secret.key. Restore that file, or enter the key again.`,
      );
    },
  };
}
