import { createHash } from "node:crypto";
import type { AgentBrief } from "./agent-brief";
import { conversationFor, heardBy, type Message } from "./conversation";
import { describeGaps } from "./describe-gaps";
import type { ModelFacts, NoticeCode, StepRef } from "./entry";
import { type Fit, fitContext, tokensIn } from "./fit-context";
import { flowTools } from "./flow-tools";
import type { ModelError, ModelRequest, ToolDefinition } from "./model-call";
import type { Walk } from "./turn";

/** The share of a context window that is kept for the reply when no `max_tokens` says how much. */
const REPLY_SHARE = 0.15;
/** How much of a request that was refused as too long is tried next. */
const SHRINK_TO = 0.6;

const idOf = (tools: ToolDefinition[]) =>
  createHash("sha256").update(JSON.stringify(tools)).digest("base64url").slice(0, 16);

/** Builds one call's requests to suit its model, and learns from the model's refusals for the rest of the run. */
export class RequestBuilder {
  #last: ModelRequest | undefined;
  #lastHeard: readonly Message[] = [];
  private readonly step: StepRef;
  private readonly path: string;
  private readonly brief: AgentBrief;

  constructor(
    private readonly walk: Walk,
    call: { step: StepRef; path: string; brief: AgentBrief },
    private readonly messages: readonly Message[],
  ) {
    this.step = call.step;
    this.path = call.path;
    this.brief = call.brief;
  }

  async build(): Promise<ModelRequest> {
    const tools = await this.#tools();
    const budget = Math.min(this.#facts.conversationTokens ?? Infinity, this.#windowLeft(tools));
    const fit = budget < Infinity ? fitContext(this.#heard(), budget) : undefined;
    if (fit) this.#noteLeftOut(fit);
    this.#lastHeard = fit?.messages ?? this.#heard();
    const isTrimmed = Boolean(fit?.turnsLeftOut || fit?.repliesLeftOut);
    this.#record(tools, isTrimmed ? budget : undefined);
    this.#last = this.#request(this.#lastHeard, tools);
    return this.#last;
  }

  /** The last request that `build` gave for this call, in whichever walk. It reaches no server. */
  recall(): ModelRequest {
    const { journal } = this.walk;
    const { toolsId = "", conversationTokens } = journal.recall("model.asked", this.path) ?? {};
    const heard = this.#heard();
    return this.#request(
      conversationTokens === undefined ? heard : fitContext(heard, conversationTokens).messages,
      journal.recall("tools.described", toolsId)?.tools ?? [],
    );
  }

  /** The request as far as the playbook decides it: nothing is left out, and outside tools are only named. */
  outline(): ModelRequest {
    const named = this.brief.tools.map(({ name }) => ({ name, description: "", parameters: {} }));
    const heard = this.#heard().map((message) => ({ ...message, circumstances: undefined }));
    return this.#request(heard, [...flowTools(this.brief.flow), ...named]);
  }

  /** Apart from `build`, since a person who plays the agent should be told too. */
  noteGaps(): void {
    const { gaps } = this.brief;
    if (gaps?.length) this.#note("unfilled_key", describeGaps(gaps));
  }

  /** Whether the next request will avoid what the model refused in the last. */
  learnFrom({ fault }: ModelError): boolean {
    if (fault === "no_tools" && this.#last?.tools.length && !this.brief.needsTools) {
      this.#learn({ hasNoTools: true });
      return true;
    }
    if (fault !== "too_long") return false;
    const { tokens, canShrink } = fitContext(this.#lastHeard, Infinity);
    const known = this.#facts.conversationTokens ?? Infinity;
    if (canShrink) this.#learn({ conversationTokens: Math.min(known, Math.floor(tokens * SHRINK_TO)) });
    return canShrink;
  }

  #heard(): Message[] {
    return this.messages.map((message) => heardBy(this.step, message)).filter((heard) => heard !== undefined);
  }

  #request(heard: readonly Message[], tools: ToolDefinition[]): ModelRequest {
    const { instruction, arguments: own, effort } = this.brief;
    return {
      system: instruction,
      messages: conversationFor(this.step, heard),
      tools,
      arguments: own,
      effort,
    };
  }

  #record(tools: ToolDefinition[], conversationTokens: number | undefined) {
    const { walk, step, path } = this;
    const toolsId = tools.length ? idOf(tools) : undefined;
    const before = walk.journal.recall("model.asked", path);
    if (before?.toolsId === toolsId && before?.conversationTokens === conversationTokens) return;
    if (toolsId) walk.journal.appendOnce({ type: "tools.described", ...step, path: toolsId, tools });
    walk.journal.append({ type: "model.asked", ...step, path, toolsId, conversationTokens });
  }

  async #tools(): Promise<ToolDefinition[]> {
    const { brief, walk } = this;
    const moves = flowTools(brief.flow);
    const names = [...moves, ...brief.tools].map(({ name }) => name).join(", ");
    if (names && !brief.needsTools && this.#facts.hasNoTools) {
      const loss = moves.length ? `end the loop with ${names}` : `call ${names}`;
      this.#note(
        "no_tools",
        `The model "${brief.model.name}" supports no tools, so this agent cannot ${loss}.`,
      );
      return [];
    }
    const described = await Promise.all(
      brief.tools.map(async (tool) => ({ tool, ...(await tool.describe(walk.signal)) })),
    );
    const problems = new Set(described.flatMap(({ problem }) => problem ?? []));
    if (problems.size) this.#note("tool_unavailable", [...problems].join("\n"));
    return [
      ...moves,
      ...described
        .filter(({ isWithheld }) => !isWithheld)
        .map(({ tool, description, parameters }) => ({ name: tool.name, description, parameters })),
    ];
  }

  #windowLeft(tools: ToolDefinition[]): number {
    const { model, instruction, arguments: own } = this.brief;
    const window = model.spec.contextWindow;
    if (!window) return Infinity;
    const reply = own?.max_tokens ?? model.spec.arguments?.max_tokens ?? window * REPLY_SHARE;
    return window - Math.min(reply, window / 2) - tokensIn(instruction + JSON.stringify(tools));
  }

  #noteLeftOut({ turnsLeftOut, repliesLeftOut }: Fit) {
    const parts = [
      turnsLeftOut && `the oldest ${turnsLeftOut === 1 ? "turn" : `${turnsLeftOut} turns`}`,
      repliesLeftOut &&
        `the first ${repliesLeftOut === 1 ? "reply" : `${repliesLeftOut} replies`} of this turn`,
    ].filter(Boolean);
    if (!parts.length) return;
    this.#note(
      "context_trimmed",
      `To fit the context window of "${this.brief.model.name}", this agent was not sent ${parts.join(" or ")}.`,
    );
  }

  #note(code: NoticeCode, text: string) {
    const { journal } = this.walk;
    const path = `${this.step.stepId}/${code}`;
    if (journal.sinceResume("notice", path).at(-1)?.text !== text)
      journal.append({ type: "notice", ...this.step, path, code, text });
  }

  get #facts(): ModelFacts {
    return this.walk.journal.sinceResume("model.learned", this.brief.model.name).at(-1)?.facts ?? {};
  }

  #learn(facts: ModelFacts) {
    const path = this.brief.model.name;
    this.walk.journal.append({
      type: "model.learned",
      ...this.step,
      path,
      facts: { ...this.#facts, ...facts },
    });
  }
}
