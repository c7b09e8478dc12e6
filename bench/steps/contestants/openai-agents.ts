import {
  Agent,
  type AgentInputItem,
  OpenAIChatCompletionsModel,
  Runner,
  setTracingDisabled,
  user,
} from "@openai/agents";
import OpenAI from "openai";
import { compete } from "../contestant";
import { MODEL_NAME } from "../script";
import { stepsOf } from "../workloads";

setTracingDisabled(true);

// It has no flows of its own: its guide has code call one agent after another.
compete((workload, baseURL) => {
  const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL, apiKey: "none" }), MODEL_NAME);
  const runner = new Runner({ model, tracingDisabled: true });
  const steps = stepsOf(workload).map(
    ({ name, instruction }) => new Agent({ name, instructions: instruction, model }),
  );

  return async (question, onText) => {
    let history: AgentInputItem[] = [user(question)];

    async function ask(agent: Agent): Promise<AgentInputItem[]> {
      const result = await runner.run(agent, history, { stream: true });
      for await (const { type, data } of result) {
        if (type === "raw_model_stream_event" && data.type === "output_text_delta") onText(data.delta);
      }
      await result.completed;
      return result.history;
    }

    if (workload.shape === "parallel") await Promise.all(steps.map(ask));
    else for (const agent of steps) history = await ask(agent);
  };
});
