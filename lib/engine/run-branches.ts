import { type Decisions, Suspended } from "./decisions";

export type Ending<Value> = PromiseSettledResult<Value>;

export const isSuspended = (ending: Ending<unknown> | undefined) =>
  ending?.status === "rejected" && ending.reason instanceof Suspended;

/** Why the walk stands still, if it does. A wait for a person counts before a pause, so that the person is asked. */
export function suspensionAmong(endings: Iterable<Ending<unknown>>): Suspended | undefined {
  const suspensions = [...endings].flatMap((ending) =>
    ending.status === "rejected" && ending.reason instanceof Suspended ? ending.reason : [],
  );
  return suspensions.find(({ standstill }) => standstill === "waiting") ?? suspensions[0];
}

/**
 * Runs all branches at once and gives their endings in order. When a decision comes while some still run,
 * those that wait for one are walked again, so that an approved call does not wait for a slow sibling.
 */
export function runBranches<Value>(
  branches: (() => Promise<Value>)[],
  decisions: Decisions,
): Promise<Ending<Value>[]> {
  return new Promise((resolve) => {
    const endings = new Map<number, Ending<Value>>();
    const stopListening = decisions.onChange(() => {
      for (const [index, branch] of branches.entries()) {
        if (isSuspended(endings.get(index))) start(branch, index);
      }
    });

    function resolveIfAllEnded() {
      if (endings.size < branches.length) return;
      stopListening();
      resolve(branches.flatMap((_, index) => endings.get(index) ?? []));
    }

    function start(branch: () => Promise<Value>, index: number) {
      endings.delete(index);
      branch()
        .then(
          (value) => endings.set(index, { status: "fulfilled", value }),
          (reason: unknown) => endings.set(index, { status: "rejected", reason }),
        )
        .then(resolveIfAllEnded);
    }

    branches.forEach(start);
    resolveIfAllEnded();
  });
}
