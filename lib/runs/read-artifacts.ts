import { type Artifacts, inputsOf, withWritten } from "../planner/artifacts";
import type { StoredTurn } from "./read-turn";

/** A stored run's files, which its messages and its journal hold. A drawn run has none. */
export function artifactsIn({ setup, records }: StoredTurn): Artifacts {
  if (!setup.planning) return new Map();
  const written = records.map(({ entry }) => entry).filter((entry) => entry.type === "artifact.written");
  return withWritten(inputsOf(setup), written);
}
