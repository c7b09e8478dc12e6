import { v7 as newId } from "uuid";
import { Decisions } from "../engine/decisions";
import { log } from "../log/log";
import { claimRun, findUnheldRuns, releaseLeases, renewLeases } from "../store/leases";
import { executeRun, type RunHost } from "./execute-run";
import { applyControls, type Handle, hearControls } from "./handle";
import { Abandoned } from "./stored-journal";

/** How runs reach whoever carries them out. The database has already been told; these only make it prompt. */
export interface Dispatcher {
  /** Has the run carried out, unless somebody holds it already. */
  dispatch(runId: string): void;
  /** Passes on that something has just been asked of the run. */
  control(runId: string): Promise<void>;
}

export interface LeaseTimes {
  leaseMs: number;
  /** How often leases are renewed, controls are read and lapsed runs are adopted. */
  tickMs: number;
}

const LEASE_TIMES: LeaseTimes = { leaseMs: 5000, tickMs: 1000 };

interface Execution extends Handle {
  done: Promise<void>;
  isClaimed: boolean;
}

export interface WorkerOptions {
  leaseTimes?: LeaseTimes;
  /** It carries out only the runs that it is given, as a command does beside a server. */
  isGuest?: boolean;
  /** A run that a guest also takes whenever nobody holds it. */
  adopts?: string;
}

/** Carries runs out in this process, and adopts those whose holder has died. */
export class Worker implements Dispatcher {
  readonly #id = newId();
  readonly #executions = new Map<string, Execution>();
  #timer: NodeJS.Timeout | undefined;
  #ticking = Promise.resolve();
  #isClosed = false;

  private readonly times: LeaseTimes;
  /** Absent for a worker that takes any run. */
  readonly #given: Set<string> | undefined;

  constructor(
    private readonly host: RunHost,
    { leaseTimes = LEASE_TIMES, isGuest, adopts }: WorkerOptions = {},
  ) {
    this.times = leaseTimes;
    this.#given = isGuest ? new Set(adopts ? [adopts] : []) : undefined;
  }

  start(): void {
    this.#ticking = this.#tick()
      .catch((error: unknown) => log.error("Leases could not be renewed or looked for", { error }))
      .then(() => {
        if (!this.#isClosed) this.#timer = setTimeout(() => this.start(), this.times.tickMs);
      });
  }

  dispatch(runId: string): void {
    if (this.#isClosed) return;
    this.#given?.add(runId);
    const previous = this.#executions.get(runId);
    if (previous) {
      // A run can be resumed in the moment between its end and its execution's.
      previous.done.then(() => this.dispatch(runId));
      return;
    }
    const execution: Execution = {
      stop: new AbortController(),
      decisions: new Decisions(),
      done: Promise.resolve(),
      isClaimed: false,
    };
    this.#executions.set(runId, execution);
    execution.done = this.#execute(runId, execution)
      .catch((error: unknown) => {
        if (!(error instanceof Abandoned))
          log.error("A run was interrupted, and will go on", { runId, error });
      })
      .finally(() => this.#executions.delete(runId));
  }

  async control(runId: string): Promise<void> {
    const execution = this.#executions.get(runId);
    if (execution) await hearControls(this.host.db, runId, execution);
    // The walk may be about to wait, too late to hear of this. A run that needs nothing is not claimed.
    if (this.#mayTake(runId)) this.dispatch(runId);
  }

  /** Leaves unfinished runs for the next start, which need not wait for their leases to lapse. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#ticking;
    const executions = [...this.#executions.values()];
    for (const { stop } of executions) stop.abort(new Abandoned("The server is stopping."));
    await Promise.all(executions.map(({ done }) => done));
    await releaseLeases(this.host.db, this.#id);
  }

  #mayTake(runId: string): boolean {
    return this.#given?.has(runId) ?? true;
  }

  async #execute(runId: string, execution: Execution) {
    const claim = await claimRun(this.host.db, runId, this.#id, this.times.leaseMs);
    if (!claim) return;
    execution.isClaimed = true;
    applyControls(claim, execution);
    await executeRun(this.host, claim, execution);
  }

  async #tick() {
    const held = [...this.#executions].filter(([, { isClaimed }]) => isClaimed);
    if (held.length) {
      const runIds = held.map(([runId]) => runId);
      const controls = await renewLeases(this.host.db, runIds, this.#id);
      for (const [runId, execution] of held) {
        const asked = controls.get(runId);
        if (asked) applyControls(asked, execution);
        else execution.stop.abort(new Abandoned("Another process has taken the run over."));
      }
    }
    for (const runId of await findUnheldRuns(this.host.db, this.times.leaseMs)) {
      if (!this.#executions.has(runId) && this.#mayTake(runId)) this.dispatch(runId);
    }
  }
}
