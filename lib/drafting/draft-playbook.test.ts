import { describe, expect, it } from "vitest";
import { testStudio } from "../studio/testing/test-studio";

const agent = (label, fields = {}) => ({
  type: "agent",
  label,
  description: `${label}s`,
  instruction: "Work.",
  ...fields,
});
const outline = (root) => JSON.stringify({ title: "Edit", description: null, root });
const editLoop = (exitWhen = "verdict contains OK") =>
  outline({
    type: "loop",
    label: "Rounds",
    exitWhen,
    children: [agent("Writer"), agent("Writer"), agent("Critic", { outputKey: "verdict" })],
  });

async function drafting(...replies) {
  const studio = await testStudio();
  await studio.save("Model", "m", studio.model.script("m", ...replies));
  await studio.models.setDefault("m");
  const draft = (signal = new AbortController().signal) =>
    studio.draftPlaybook({ description: "An edit loop" }, signal);
  return { ...studio, draft };
}

describe("drafting a playbook", () => {
  it("gives a laid-out flow and agents under free names, and saves nothing", async () => {
    const studio = await drafting(`Here you are:\n\`\`\`json\n${editLoop()}\n\`\`\``);
    await studio.save("Agent", "critic", {});

    const { flow, agents } = await studio.draft();

    expect(flow.edges.map(({ target }) => target)).toEqual(["writer", "writer-2", "critic"]);
    expect(flow.nodes.map(({ ref }) => ref)).toEqual([undefined, "writer", "writer-2", "critic-2"]);
    expect(new Set(flow.nodes.map(({ position }) => JSON.stringify(position))).size).toBe(4);
    expect(agents[2].spec).toEqual({ instruction: "Work.", outputKey: "verdict" });
    expect(await studio.catalog.all("Agent")).toHaveLength(1);
    expect(studio.model.requests()).toHaveLength(1);
  });

  it.each([
    ["not valid JSON", "I would use a loop."],
    ["not valid JSON", ""],
    ["needs an instruction", outline(agent("Writer", { instruction: "" }))],
    ['A lone "="', editLoop("verdict = OK")],
    ["no agent in it writes", editLoop("score > 8")],
  ])("sends a faulty one back with the reason: %s", async (reason, faulty) => {
    const studio = await drafting(faulty, editLoop());

    expect((await studio.draft()).flow.nodes[0].exitWhen).toBe("verdict contains OK");
    expect(studio.model.requests()[1].messages.at(-1).text).toContain(reason);
  });

  it("refuses after a second faulty one, unless it only has hints", async () => {
    const invalid = await drafting(editLoop("verdict = OK"));
    const hinted = await drafting(editLoop("score > 8"), "Sorry.");

    await expect(invalid.draft()).rejects.toThrow("in two tries");
    expect(invalid.model.requests()).toHaveLength(2);
    expect((await hinted.draft()).flow.nodes[0].exitWhen).toBe("score > 8");
  });

  it("gives the provider's words, and hangs up when stopped", async () => {
    const studio = await drafting({ status: 401, message: "Key expired" }, { end: "silence" });
    await expect(studio.draft()).rejects.toThrow("Key expired");

    const stop = new AbortController();
    const stopped = expect(studio.draft(stop.signal)).rejects.toThrow("stopped");
    const request = await studio.model.request("m", 2);
    stop.abort();

    await stopped;
    expect(await request.hungUp).toBe(true);
  });
});
