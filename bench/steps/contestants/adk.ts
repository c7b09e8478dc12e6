import {
  BaseLlm,
  InMemoryRunner,
  LlmAgent,
  type LlmRequest,
  LogLevel,
  LoopAgent,
  ParallelAgent,
  SequentialAgent,
  StreamingMode,
  setLogLevel,
} from "@google/adk";
import { streamReply } from "../bare-client";
import { compete } from "../contestant";
import { MODEL_NAME } from "../script";
import { agentsOf } from "../workloads";

setLogLevel(LogLevel.ERROR);

const FLOWS = { sequential: SequentialAgent, parallel: ParallelAgent, loop: LoopAgent };
const contentOf = (role: string, text: string) => ({ role, parts: [{ text }] });

/** ADK has no OpenAI-compatible model, so it gets the floor's client, which costs less than a library. */
class BareModel extends BaseLlm {
  constructor(private readonly url: string) {
    super({ model: MODEL_NAME });
  }

  async *generateContentAsync({ config, contents }: LlmRequest) {
    const history = contents.map(({ role, parts }) => ({
      role: role === "model" ? "assistant" : "user",
      content: parts.map(({ text }) => text).join("\n"),
    }));
    let reply = "";
    for await (const text of streamReply(this.url, [
      { role: "system", content: config.systemInstruction },
      ...history,
    ])) {
      reply += text;
      yield { content: contentOf("model", text), partial: true };
    }
    yield { content: contentOf("model", reply), turnComplete: true };
  }

  connect(): never {
    throw new Error("The scripted model has no live connection.");
  }
}

compete((workload, modelUrl) => {
  const model = new BareModel(modelUrl);
  const subAgents = agentsOf(workload).map(
    (agent) =>
      new LlmAgent({ ...agent, model, disallowTransferToParent: true, disallowTransferToPeers: true }),
  );
  const agent = new FLOWS[workload.shape]({ name: "root", subAgents, maxIterations: workload.rounds });
  const runner = new InMemoryRunner({ agent, appName: "bench" });

  return async (question, onText) => {
    const events = runner.runEphemeral({
      userId: "user",
      newMessage: contentOf("user", question),
      runConfig: { streamingMode: StreamingMode.SSE },
    });
    for await (const { partial, content, errorMessage } of events) {
      if (errorMessage) throw new Error(errorMessage);
      if (partial) onText(content.parts[0].text);
    }
  };
});
