import { request } from "@playwright/test";
import { Api } from "../../e2e/support/api";
import { agent, saveDemo } from "../../e2e/support/chat";
import { StudioServer } from "../../e2e/support/studio-server";
import { startScriptedModel } from "../../lib/models/testing/scripted-model";
import { buildServer, launchBrowser } from "../set-up";
import { benchOpening } from "./opening";
import { benchStreaming } from "./streaming";

const TURNS = 500;
const REPLY =
  "Here is **what I found**:\n\n- Demand is rising in every region.\n- Supply is `tight` until spring.";

await buildServer();
const browser = await launchBrowser();
const model = await startScriptedModel();
const server = new StudioServer();
try {
  await server.start();
  const api = new Api(await request.newContext({ baseURL: server.url }), model);
  await saveDemo(api, agent("Analyst", [REPLY]));
  const { sessionId } = await api.run("demo", "Question 1");
  for (let turn = 2; turn <= TURNS; turn++) await api.run("demo", `Question ${turn}`, sessionId);

  const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1280, height: 720 } });
  const address = `/chat/demo?session=${sessionId}`;
  console.log(`\nA chat of ${2 * TURNS} messages, in Chromium ${browser.version()}`);
  await benchOpening(context, address, 2 * TURNS);
  await benchStreaming(context, address, 2 * TURNS, model);
} finally {
  await browser.close();
  await server.dispose();
  await model.close();
}
