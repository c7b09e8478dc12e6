import { AsyncLocalStorage } from "node:async_hooks";
import type { Studio } from "./studio";

// Next gives each route its own copy of a module, so the Studio of a process lives on the global object.
const SLOT = Symbol.for("playbook-studio");
const holder = globalThis as { [SLOT]?: { shared: Studio; ofRequest: AsyncLocalStorage<Studio> } };

/** For every request that has none of its own. With sign-in on it is a visitor's, which refuses nearly all. */
export function setStudio(studio: Studio): void {
  holder[SLOT] = { shared: studio, ofRequest: new AsyncLocalStorage() };
}

/** Makes it the Studio of all that `work` does. */
export const withStudio = <Value>(studio: Studio, work: () => Value) => opened().ofRequest.run(studio, work);

/** The Studio as the request's caller meets it. */
export function getStudio(): Studio {
  const { shared, ofRequest } = opened();
  return ofRequest.getStore() ?? shared;
}

function opened() {
  const slot = holder[SLOT];
  if (!slot) throw new Error('Playbook Studio is not open. Start it with "npm start" or "npm run dev".');
  return slot;
}
