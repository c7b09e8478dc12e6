import { Agent } from "@mastra/core/agent";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";
import { compete } from "../contestant";
import { MODEL_NAME } from "../script";
import { agentsOf, type Workload } from "../workloads";

const conversation = z.object({ messages: z.array(z.object({ role: z.string(), content: z.string() })) });
const SCHEMAS = { inputSchema: conversation, outputSchema: conversation };

const newWorkflow = (id: string) =>
  createWorkflow({ id, ...SCHEMAS, options: { shouldPersistSnapshot: () => false } });

function workflowOf(workload: Workload, url: string) {
  const model = { providerId: "local", modelId: MODEL_NAME, url, apiKey: "none" };
  const steps = agentsOf(workload).map(({ name, instruction }) => {
    const agent = new Agent({ id: name, name, instructions: instruction, model });
    // `createStep(agent)` would pass on one prompt, and not the conversation.
    return createStep({
      id: name,
      ...SCHEMAS,
      async execute({ inputData: { messages }, writer }) {
        const stream = await agent.stream(messages);
        await stream.textStream.pipeTo(writer);
        // Mastra joins replies that follow one another with nothing between them.
        const content = `${await stream.text}\n\n`;
        return { messages: [...messages, { role: "assistant", content }] };
      },
    });
  });

  if (workload.shape === "parallel") return newWorkflow("parallel").parallel(steps).commit();
  const chain = steps.reduce((workflow, step) => workflow.then(step), newWorkflow("chain")).commit();
  if (workload.shape === "sequential") return chain;
  return newWorkflow("loop")
    .dountil(chain, async ({ iterationCount }) => iterationCount >= workload.rounds)
    .commit();
}

compete((workload, modelUrl) => {
  const workflow = workflowOf(workload, modelUrl);
  return async (question, onText) => {
    const run = await workflow.createRun();
    const stream = run.stream({ inputData: { messages: [{ role: "user", content: question }] } });
    for await (const { type, payload } of stream.fullStream) {
      if (type === "workflow-step-output") onText(payload.output);
    }
    const { status, error } = await stream.result;
    if (status !== "success") throw new Error(`The workflow ended as ${status}.`, { cause: error });
  };
});
