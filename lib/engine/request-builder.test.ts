import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fitContext } from "./fit-context";
import { ModelError } from "./model-call";
import { fakeTool } from "./testing/fake-tool";
import { agent, loop, sequential } from "./testing/sketch";
import { call, handoff, text, walk } from "./testing/walk";

const notices = (run) =>
  run.entries.filter(({ type }) => type === "notice").map(({ code, text }) => `${code}: ${text}`);
const user = (text) => ({ role: "user", text });
const reply = (said) => ({
  role: "agent",
  nodeId: "a",
  stepId: "a#0",
  label: "A",
  parts: [text(said)],
  results: [],
});
const turns = (count) => ({
  keys: {},
  messages: Array.from({ length: count }, (_, turn) => [
    user(`turn ${turn}`),
    reply("word ".repeat(200)),
  ]).flat(),
});

describe("a model that supports no tools", () => {
  const toolless = (request) =>
    request.tools.length ? new ModelError("no tools here", undefined, "no_tools") : "fine";

  it("runs in a loop without exit_loop, and is offered it only once", async () => {
    const run = await walk(loop("l", { maxIterations: 2 }, agent("a")), { a: [toolless] });

    expect(run.requests.map(({ toolNames }) => toolNames)).toEqual([["exit_loop"], [], []]);
    expect(run).toMatchObject({ status: "completed", usage: { modelCalls: 2 } });
    expect(notices(run)[0]).toContain("supports no tools");
  });

  it("fails an agent that needs them, and says why", async () => {
    const run = await walk(agent("a", {}, agent("b")), { a: [toolless] });

    expect(run.error.message).toMatch(/supports no tools.*no tools here/);
  });
});

describe("a key that nothing filled", () => {
  const reader = agent("a", { instruction: "{typo} {later} {maybe?}" });
  const writer = agent("b", { instruction: "{later?}", outputKey: "later" });

  it("is told once a step", async () => {
    const run = await walk(sequential("s", reader, writer), { a: [call("missing"), "done"] });

    expect(run.requests).toHaveLength(3);
    expect(notices(run)).toEqual([
      expect.stringMatching(
        /^unfilled_key: Nothing filled \{typo\}.*as text.*\nNothing filled \{later\}.*empty.*$/,
      ),
    ]);
  });

  it("is told just the same after a crash at any point", async () => {
    const root = loop("l", { maxIterations: 2 }, reader, writer);
    const whole = await walk(root);

    expect(notices(whole)).toHaveLength(2);
    for (let length = 0; length <= whole.entries.length; length++) {
      const recovered = await walk(root, {}, { recorded: whole.entries.slice(0, length) });
      expect(notices(recovered), `after ${length} entries`).toEqual(notices(whole));
    }
  });

  it("is not told in the rounds and turns that follow its writer", async () => {
    const root = loop("l", { maxIterations: 3 }, agent("a", { instruction: "{later}" }), writer);
    const first = await walk(root);
    const second = await walk(root, {}, { session: first.session });

    expect([notices(first).length, notices(second).length]).toEqual([1, 0]);
  });
});

describe("a long conversation", () => {
  const tooLong = new ModelError("too long", undefined, "too_long");

  it("loses its oldest turns near the context window, and says so", async () => {
    const run = await walk(agent("a"), {}, { session: turns(10), modelSpec: { contextWindow: 1200 } });

    expect(run.requests[0].messages.filter(({ role }) => role === "user").map(({ text }) => text)).toEqual([
      "turn 7",
      "turn 8",
      "turn 9",
      "hello",
    ]);
    expect(notices(run)).toEqual([expect.stringMatching(/^context_trimmed: .*oldest 7 turns/)]);
  });

  it("is cut until the provider takes it, and stays cut for the rest of the run", async () => {
    const picky = (request) => (request.messages.length > 8 ? tooLong : "fine");
    const run = await walk(
      loop("l", { maxIterations: 2 }, agent("a")),
      { a: [picky] },
      { session: turns(10) },
    );

    expect(run).toMatchObject({ status: "completed", usage: { modelCalls: 2 } });
    expect(run.requests.map(({ messages }) => messages.length).slice(0, 3)).toEqual([21, 11, 5]);
    expect(run.requests).toHaveLength(4);
  });

  it("fails when the message alone is too long", async () => {
    const run = await walk(agent("a"), { a: [tooLong] }, { session: turns(2) });

    expect(run.requests.at(-1).messages).toEqual([user("hello")]);
    expect(run.error.message).toContain("send less");
  });

  it("always keeps this turn's message and the latest reply, starts at a turn, and fits if it can", () => {
    const message = fc
      .tuple(fc.boolean(), fc.nat(400))
      .map(([isUser, size]) => (isUser ? user : reply)("x".repeat(size)));
    const property = fc.property(fc.array(message), fc.nat(1500), (rest, budget) => {
      const messages = [user("first"), ...rest];
      const fit = fitContext(messages, budget);

      expect(fit.messages[0].role).toBe("user");
      expect(fit.messages).toContain(messages.findLast(({ role }) => role === "user"));
      expect(fit.messages.at(-1)).toBe(messages.at(-1));
      expect(fit.tokens <= budget || !fit.canShrink).toBe(true);
      expect(fit.tokens).toBe(fitContext(fit.messages, Infinity).tokens);
    });
    fc.assert(property, { seed: 7 });
  });
});

describe("a request", () => {
  it("holds attached text files by name, and images beside the text", async () => {
    const image = { name: "a.png", mediaType: "image/png", data: "AAAA" };
    const run = await walk(agent("a"), {}, { attachments: [{ name: "notes.md", text: "NOTES" }, image] });

    expect(run.requests[0].messages).toEqual([
      {
        role: "user",
        text: '<file name="notes.md">\nNOTES\n</file>\n\n[Attached image: a.png]\n\nhello',
        images: [image],
      },
    ]);
  });

  it("still offers a tool whose server is down, with one notice on the step", async () => {
    const tools = { look: fakeTool("look", { problem: "The server is down." }) };
    const run = await walk(
      agent("a", { tools: ["look"] }, agent("b")),
      { a: [call("look"), handoff("b")] },
      { tools },
    );

    expect(run.to("a")[0].toolNames).toEqual(["transfer_to_agent", "look"]);
    expect(notices(run)).toEqual(["tool_unavailable: The server is down."]);
  });
});
