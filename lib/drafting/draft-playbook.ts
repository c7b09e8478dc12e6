import { type ModelReply, type ModelRequest, type RequestMessage, textOf } from "../engine/model-call";
import { AppError } from "../spec/app-error";
import { viewOf } from "../spec/catalog-view";
import { checkShape } from "../spec/checks/schema";
import { diagnose } from "../spec/diagnose";
import { blocksRunning, type Diagnostic, diagnostic } from "../spec/diagnostic";
import { isNestedDeeperThan } from "../spec/json";
import { jsonAmongWords } from "../spec/json-in-reply";
import { LIMITS, TOO_DEEP } from "../spec/limits";
import { summarise } from "../spec/parse-input";
import { envelopeFor } from "../spec/playbook";
import { DRAFTING_INSTRUCTION } from "./instruction";
import { outlineSchema, type Proposal, proposalFrom } from "./outline";

type Ask = (request: ModelRequest) => Promise<ModelReply>;

interface Attempt {
  /** Absent unless it can run. */
  proposal?: Proposal;
  problems: Diagnostic[];
}

/** Has a model propose a flow and its agents. One with problems goes back to it once, with the reasons. */
export async function draftPlaybook(
  description: string,
  takenAgentNames: ReadonlySet<string>,
  ask: Ask,
): Promise<Proposal> {
  const request = (...messages: RequestMessage[]) =>
    ask({
      system: DRAFTING_INSTRUCTION,
      tools: [],
      messages: [{ role: "user", text: description }, ...messages],
    });

  const reply = await request();
  const first = readReply(reply, takenAgentNames);
  if (first.proposal && !first.problems.length) return first.proposal;

  const reasons = first.problems.map(({ message }) => `- ${message}`).join("\n");
  const feedback = `That has these problems:\n${reasons}\n\nAnswer with the whole corrected JSON object, and nothing else.`;
  const second = readReply(
    await request({ role: "assistant", parts: reply.parts }, { role: "user", text: feedback }),
    takenAgentNames,
  );
  // Hints are worth a second try, but no reason to refuse: the builder shows them.
  const proposal = second.proposal ?? first.proposal;
  if (proposal) return proposal;
  const message = `The model did not propose a valid playbook in two tries. ${summarise(second.problems)} Try again, perhaps with a simpler description or a stronger model.`;
  throw new AppError("invalid", message, second.problems);
}

function readReply({ parts, cutOff }: ModelReply, takenAgentNames: ReadonlySet<string>): Attempt {
  const value = jsonAmongWords(textOf(parts));
  const refuse = (message: string) => ({ problems: [diagnostic("schema", message, [])] });
  if (value === undefined)
    return refuse(cutOff ? "The reply was cut off by the token limit." : "The reply is not valid JSON.");
  if (isNestedDeeperThan(value, LIMITS.nesting)) return refuse(TOO_DEEP);

  const outline = outlineSchema.safeParse(withoutNulls(value));
  if (!outline.success) return { problems: checkShape(outlineSchema, withoutNulls(value)) };
  const proposal = proposalFrom(outline.data, takenAgentNames);
  const playbook = envelopeFor({ flow: proposal.flow });
  const problems = diagnose(playbook, viewOf({ resources: proposal.agents, hasDefaultModel: true }));
  return problems.some(blocksRunning) ? { problems } : { proposal, problems };
}

/** Models often write null for a field that does not apply. */
const withoutNulls = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value), (_, field) => field ?? undefined);
