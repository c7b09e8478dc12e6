import { sql } from "kysely";
import type { Database } from "./tables";

/** The place of a title that a person gave, among the session's turns. */
export const TITLE_TURN = 0;

/**
 * Text as it is searched, since the databases disagree on the case of letters beyond ASCII.
 * It has no NUL, no line break and no half of a character, so it is safe to store outside JSON.
 */
function fold(text: string): string {
  return text
    .toLowerCase()
    .toUpperCase()
    .normalize()
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
}

/** A LIKE pattern, with `!` as its escape, for whatever contains the text. */
export const patternFor = (text: string) => `%${fold(text).trim().replace(/[!%_]/g, "!$&")}%`;

/** Makes these the texts by which the turn is found. No match runs from one into the next. */
export async function writeTexts(db: Database, sessionId: string, turn: number, texts: string[]) {
  await db
    .insertInto("session_texts")
    .values({ session_id: sessionId, turn, folded: [...new Set(texts)].map(fold).join("\n") })
    .onConflict((conflict) =>
      conflict.columns(["session_id", "turn"]).doUpdateSet((row) => ({ folded: row.ref("excluded.folded") })),
    )
    .execute();
}

export async function copyTexts(db: Database, from: { sessionId: string; turn: number }, sessionId: string) {
  const earlier = db
    .selectFrom("session_texts")
    .select([sql<string>`cast(${sessionId} as text)`.as("session_id"), "turn", "folded"])
    .where("session_id", "=", from.sessionId)
    .where("turn", ">", TITLE_TURN)
    .where("turn", "<", from.turn);
  await db
    .insertInto("session_texts")
    .columns(["session_id", "turn", "folded"])
    .expression(earlier)
    .execute();
}
