import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
  type TransactionSettings,
} from "kysely";
import Libsql from "libsql";

const BUSY_TIMEOUT_MS = 5000;
const MOST_CACHED_STATEMENTS = 500;

/** libsql aborts the whole process when it is handed a boolean or undefined. */
function bindable(value: unknown) {
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}

function openFile(path: string): SqliteDatabase {
  const file = new Libsql(path);
  file.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  file.exec("pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on");
  const statements = new Map<string, SqliteStatement>();

  function prepare(sql: string): SqliteStatement {
    const statement = file.prepare(sql);
    return {
      reader: statement.reader,
      all: (values) => statement.all(values.map(bindable)),
      run: (values) => statement.run(values.map(bindable)),
      iterate: (values) => statement.iterate(values.map(bindable)),
    };
  }

  return {
    get inTransaction() {
      return file.inTransaction;
    },
    close: () => file.close(),
    prepare(sql) {
      if (statements.size >= MOST_CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(sql) ?? prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
  };
}

class WriteLockingDriver extends SqliteDriver {
  /** A plain `begin` that later writes fails at once, without waiting, if another process wrote meanwhile. */
  override async beginTransaction(connection: DatabaseConnection, { accessMode }: TransactionSettings = {}) {
    await connection.executeQuery(
      CompiledQuery.raw(accessMode === "read only" ? "begin" : "begin immediate"),
    );
  }
}

/** SQLite in a file that several processes may share. */
export class SqliteFileDialect extends SqliteDialect {
  readonly #path: string;

  constructor(path: string) {
    super({ database: async () => openFile(path) });
    this.#path = path;
  }

  override createDriver(): Driver {
    return new WriteLockingDriver({ database: async () => openFile(this.#path) });
  }
}
