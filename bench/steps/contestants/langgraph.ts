import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { compete } from "../contestant";
import { MODEL_NAME } from "../script";
import { agentsOf, stepsOf } from "../workloads";

compete((workload, baseURL) => {
  const model = new ChatOpenAI({ model: MODEL_NAME, apiKey: "none", configuration: { baseURL } });
  const agents = agentsOf(workload);
  const steps = stepsOf(workload).length;

  const graph = new StateGraph(MessagesAnnotation);
  let previous: string = START;
  for (const { name, instruction } of agents) {
    const system = new SystemMessage(instruction);
    graph.addNode(name, async ({ messages }) => ({ messages: [await model.invoke([system, ...messages])] }));
    graph.addEdge(previous, name);
    if (workload.shape === "parallel") graph.addEdge(name, END);
    else previous = name;
  }
  if (workload.shape === "sequential") graph.addEdge(previous, END);
  if (workload.shape === "loop") {
    graph.addConditionalEdges(previous, ({ messages }) => (messages.length > steps ? END : agents[0].name));
  }
  const app = graph.compile();

  return async (question, onText) => {
    const input = { messages: [new HumanMessage(question)] };
    const stream = await app.stream(input, { streamMode: "messages", recursionLimit: steps + 1 });
    for await (const [chunk] of stream) onText(chunk.content);
  };
});
