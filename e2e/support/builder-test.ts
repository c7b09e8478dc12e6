import { BuilderPage } from "./builder-page";
import { test as base } from "./index";

export const node = (id: string, label: string, x: number, y: number, fields: object) => ({
  id,
  label,
  type: "agent" as const,
  position: { x, y },
  ...fields,
});

/** A loop over two agents. */
export const REVIEW = {
  flow: {
    nodes: [
      node("revise", "Revise", 140, 0, { type: "loop" }),
      node("author", "Author", 0, 280, { ref: "author" }),
      node("judge", "Judge", 280, 280, { ref: "judge" }),
    ],
    edges: [
      { source: "revise", target: "author" },
      { source: "revise", target: "judge" },
    ],
  },
};

/** `builder` is not open yet. `REVIEW` is saved for it as the playbook "review". */
export const test = base.extend<{ builder: BuilderPage }>({
  defaultModel: "assistant",
  builder: async ({ page, api }, use) => {
    await api.saveAgent("author", {}, { title: "Author" });
    await api.saveAgent("judge", {}, { title: "Judge" });
    await api.savePlaybook("review", REVIEW, { title: "Review" });
    await use(new BuilderPage(page));
  },
});
