import { agent, saveDemo } from "../../e2e/support/chat";
import { withBrowser } from "../set-up";
import { benchFirstLoad } from "./first-load";
import { benchFirstToken } from "./first-token";

await withBrowser(async ({ api, model, newContext }) => {
  await saveDemo(api, agent("Analyst", ["Hello."]));
  await benchFirstToken(await newContext(), model);
  await benchFirstLoad(newContext, model);
});
