import type { Entry } from "../engine/entry";
import type { JournalWriter } from "../engine/journal";
import type { Standstill, TurnResult } from "../engine/turn";
import { appendRecords, type JournalRecord } from "../store/journal";
import type { Lease } from "../store/leases";
import type { Database } from "../store/tables";
import type { LiveRun } from "./live-runs";
import { onceATurn } from "./once-a-turn";

/** Why a walk was left for another process, or a later start, to finish. */
export class Abandoned extends Error {
  override readonly name = "Abandoned";
}

/**
 * Writes a run's entries in batches: all that lies between two model calls goes in one transaction.
 * Readers hear of an entry only once it is stored. After a failed write it stores nothing more.
 */
export class StoredJournal implements JournalWriter {
  #pending: JournalRecord[] = [];
  #nextSeq: number;
  #writing = Promise.resolve();
  #result: TurnResult | Standstill | undefined;

  constructor(
    private readonly db: Database,
    private readonly lease: Lease,
    private readonly live: LiveRun,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.#nextSeq = live.records.length + 1;
  }

  append(entry: Entry): void {
    this.#pending.push({ seq: this.#nextSeq++, at: Date.now(), entry });
    // A parallel branch that has ended calls no flush of its own. A failure goes to `onFailure`.
    this.flush().catch(() => undefined);
  }

  /** Steps whose replies came together share one sync to the disk. */
  readonly #writeSoon = onceATurn(() => {
    this.#writing = this.#writing.then(() => this.#write());
    this.#writing.catch(this.onFailure);
    return this.#writing;
  });

  flush(): Promise<void> {
    return this.#writeSoon();
  }

  /** Ends the run, or leaves it standing still, in one transaction with its last entries. */
  end(result: TurnResult | Standstill): Promise<void> {
    this.#result = result;
    this.append(
      typeof result === "string"
        ? { type: `run.${result}` }
        : { type: "run.ended", status: result.status, error: result.error },
    );
    return this.flush();
  }

  async #write() {
    const records = this.#pending;
    if (!records.length) return;
    this.#pending = [];
    const isHeld = await appendRecords(this.db, this.lease, records, this.#result, this.live.records);
    if (!isHeld) throw new Abandoned("Another process has taken the run over.");
    this.live.addRecords(records);
  }
}
