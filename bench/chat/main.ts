import { agent, saveDemo } from "../../e2e/support/chat";
import { withBrowser } from "../set-up";
import { benchOpening } from "./opening";
import { benchStreaming } from "./streaming";

const TURNS = 500;
const REPLY =
  "Here is **what I found**:\n\n- Demand is rising in every region.\n- Supply is `tight` until spring.";

await withBrowser(async ({ api, model, newContext }) => {
  await saveDemo(api, agent("Analyst", [REPLY]));
  const { sessionId } = await api.run("demo", "Question 1");
  for (let turn = 2; turn <= TURNS; turn++) await api.run("demo", `Question ${turn}`, sessionId);

  const context = await newContext();
  const address = `/chat/demo?session=${sessionId}`;
  await benchOpening(context, address, 2 * TURNS);
  await benchStreaming(context, address, 2 * TURNS, model);
});
