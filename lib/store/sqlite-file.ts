import type { CompiledQuery, QueryResult } from "kysely";
import Libsql from "libsql";

const MOST_CACHED_STATEMENTS = 500;
/** The write-ahead log would otherwise keep the size of the largest transaction, such as a restore. */
const LARGEST_IDLE_LOG = 64 * 1024 * 1024;

/** libsql aborts the whole process when it is handed a boolean or undefined. */
function bindable(value: unknown) {
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}

/** One connection to a SQLite file, opened on first use. It never waits for a lock, which would stop the process. */
export class SqliteFile {
  #file: Libsql.Database | undefined;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(private readonly path: string) {}

  get inTransaction(): boolean {
    return this.#file?.inTransaction ?? false;
  }

  exec(sql: string): void {
    this.#open().exec(sql);
  }

  query<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    if (this.#statements.size >= MOST_CACHED_STATEMENTS) this.#statements.clear();
    const statement = this.#statements.get(sql) ?? this.#open().prepare(sql);
    this.#statements.set(sql, statement);
    const values = parameters.map(bindable);
    if (statement.reader) return { rows: statement.all(values) as Row[] };
    const { changes, lastInsertRowid } = statement.run(values);
    return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
  }

  /** SQLite has already rolled back by itself when the disk is full. */
  rollBack(): void {
    if (this.inTransaction) this.exec("rollback");
  }

  close(): void {
    this.#statements.clear();
    this.#file?.close();
    this.#file = undefined;
  }

  #open(): Libsql.Database {
    if (this.#file) return this.#file;
    const file = new Libsql(this.path);
    try {
      file.exec(`pragma busy_timeout = 0; pragma journal_size_limit = ${LARGEST_IDLE_LOG}`);
      file.exec("pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on");
    } catch (error) {
      file.close();
      throw error;
    }
    this.#file = file;
    return file;
  }
}
