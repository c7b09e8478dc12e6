import { request } from "@playwright/test";
import { Api } from "../../e2e/support/api";
import { agent, saveDemo } from "../../e2e/support/chat";
import { StudioServer } from "../../e2e/support/studio-server";
import { startScriptedModel } from "../../lib/models/testing/scripted-model";
import { buildServer, launchBrowser } from "../set-up";
import { benchFirstLoad } from "./first-load";
import { benchFirstToken } from "./first-token";

await buildServer();
const browser = await launchBrowser();
const model = await startScriptedModel();
const server = new StudioServer();
try {
  await server.start();
  const api = new Api(await request.newContext({ baseURL: server.url }), model);
  await saveDemo(api, agent("Analyst", ["Hello."]));
  const newContext = () =>
    browser.newContext({ baseURL: server.url, viewport: { width: 1280, height: 720 } });

  console.log(`\nChromium ${browser.version()}`);
  await benchFirstToken(await newContext(), model);
  await benchFirstLoad(newContext, model);
} finally {
  await browser.close();
  await server.dispose();
  await model.close();
}
