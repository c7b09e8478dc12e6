import type { Studio } from "./studio";

// Next gives each route its own copy of a module, so the one Studio of a process lives on the global object.
const SLOT = Symbol.for("playbook-studio");
const holder = globalThis as { [SLOT]?: Studio };

export function setStudio(studio: Studio): void {
  holder[SLOT] = studio;
}

export function getStudio(): Studio {
  const studio = holder[SLOT];
  if (!studio) throw new Error('Playbook Studio is not open. Start it with "npm start" or "npm run dev".');
  return studio;
}
