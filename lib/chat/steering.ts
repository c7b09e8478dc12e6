import type { StoreApi } from "zustand/vanilla";
import type { ForkRequest, PlayedReply } from "../runs/control-requests";
import type { Overrides } from "../spec/overrides";
import { type ConversationState, overridesOf, slotOf } from "./conversation-state";
import type { ChatPorts } from "./ports";

/** What a person can do to a conversation besides adding to it: override, fork, and reply as an agent. */
export function createSteering(
  { getState: get, setState: set }: StoreApi<ConversationState>,
  ports: ChatPorts,
  catchUp: () => Promise<void>,
) {
  /** They go with the next message. With none given, those of the latest run hold. */
  function chooseOverrides(chosenOverrides: Overrides | undefined) {
    set({ chosenOverrides });
    ports.saveOverrides(slotOf(get()), chosenOverrides);
  }

  /** The playbook as it was keeps the overrides that it had. */
  function fork(runId: string, request: ForkRequest) {
    const overrides = request.latest === false ? undefined : overridesOf(get());
    return ports.fork(runId, { ...request, overrides });
  }

  /** The stream tells what comes of a reply, whoever gave it. */
  async function reply(runId: string, played: PlayedReply) {
    const result = await ports.reply(runId, played);
    if (!result.ok && result.error.code === "not_waiting") void catchUp();
    return result;
  }

  async function autoPlay() {
    const result = await reply(get().runIds.at(-1) ?? "", { autoPlay: true });
    set({ refusal: result.ok ? undefined : result.error });
  }

  return { chooseOverrides, fork, reply, autoPlay };
}
