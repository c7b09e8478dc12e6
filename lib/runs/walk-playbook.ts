import { runTurn } from "../engine/run-turn";
import type { Effects, Standstill, TurnResult, TurnSetup } from "../engine/turn";
import { runPlanned } from "../planner/run-planned";

/** One turn of a playbook, drawn or planned. */
export function walkPlaybook(setup: TurnSetup, effects: Effects): Promise<TurnResult | Standstill> {
  const { planner } = setup.playbook.spec;
  return planner ? runPlanned(setup, planner, effects) : runTurn(setup, effects);
}
