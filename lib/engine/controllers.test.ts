import { setImmediate as nextTick } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { ModelError } from "./model-call";
import { agent, loop, parallel, sequential } from "./testing/sketch";
import { exit, walk } from "./testing/walk";

const slowly = (reply) => () => nextTick(reply);
const writes = (id, outputKey, spec = {}) => agent(id, { outputKey, ...spec });

describe("a sequential", () => {
  it("runs its children in edge order, each hearing the earlier ones by name", async () => {
    const run = await walk(sequential("s", agent("m"), agent("z"), agent("b")));

    expect(run.order).toBe("m z b");
    expect(run.output).toBe("b spoke");
    expect(run.to("b")[0].messages).toEqual([
      { role: "user", text: "hello" },
      { role: "user", text: "[M] said:\nm spoke" },
      { role: "user", text: "[Z] said:\nz spoke" },
    ]);
  });

  it("fills an instruction with the keys written so far", async () => {
    const reader = agent("b", { instruction: "<{topic}> <{later}> <{typo}>" });
    const run = await walk(sequential("s", writes("a", "topic"), reader, writes("c", "later")));

    expect(run.to("b")[0].system).toBe("<a spoke> <> <{typo}>");
  });

  it("treats __proto__ as a key like any other", async () => {
    const run = await walk(
      sequential("s", writes("a", "__proto__"), agent("b", { instruction: "{__proto__}" })),
    );

    expect(run.to("b")[0].system).toBe("a spoke");
    expect(JSON.stringify(run.keys)).toBe('{"__proto__":"a spoke"}');
  });
});

describe("a parallel", () => {
  it("merges messages, keys and output in child order, whichever finished first", async () => {
    const root = sequential("s", parallel("p", writes("a", "k"), writes("b", "k")));
    const run = await walk(root, { a: [slowly("late")], b: ["early"] });

    expect(run.output).toBe("late\n\nearly");
    expect(run.keys).toEqual({ k: "early" });
    expect(run.messages.map(({ nodeId }) => nodeId)).toEqual([undefined, "a", "b"]);
  });

  it("does not let a branch put back a key that a sibling changed", async () => {
    const run = await walk(
      sequential("s", writes("first", "k"), parallel("p", writes("a", "k"), agent("b"))),
    );

    expect(run.keys).toEqual({ k: "a spoke" });
  });

  it("keeps a failed branch's siblings, then fails", async () => {
    const root = sequential("s", parallel("p", agent("bad"), writes("slow", "k")), agent("after"));
    const run = await walk(root, { bad: [new ModelError("refused")], slow: [slowly("kept")] });

    expect(run).toMatchObject({
      status: "failed",
      error: { nodeId: "bad" },
      keys: { k: "kept" },
      order: "bad slow",
    });
    expect(run.ending("bad").error.code).toBe("model_error");
    expect(run.ending("p")).not.toHaveProperty("error");
  });

  it("lets running branches finish when one leaves the loop", async () => {
    const root = loop(
      "l",
      {},
      parallel("p", agent("a"), sequential("s", agent("b"), agent("c"))),
      agent("skipped"),
    );
    const run = await walk(root, { a: [exit()], b: [slowly("b spoke")] });

    expect(run.order).toBe("a b c");
    expect(run.output).toBe("c spoke");
  });
});

describe("a loop", () => {
  it("runs five rounds by default, which is no failure", async () => {
    const run = await walk(loop("l", {}, agent("a")));

    expect(run.status).toBe("completed");
    expect(run.ending("l").loop).toEqual({ reason: "max_iterations", rounds: 5 });
  });

  it("prompts an agent that spoke last, the same way in every later request", async () => {
    const [, second, third] = (await walk(loop("l", { maxIterations: 3 }, agent("a")))).to("a");

    expect(third.messages.map(({ role }) => role)).toEqual([
      "user",
      "assistant",
      "user",
      "assistant",
      "user",
    ]);
    expect(third.messages.slice(0, 3)).toEqual(second.messages);
  });

  it("ends only the nearest loop on exit_loop, and skips the rest of its round", async () => {
    const inner = loop("inner", {}, sequential("s", agent("a"), agent("skipped")));
    const run = await walk(
      sequential("top", loop("outer", { maxIterations: 2 }, inner, agent("b")), agent("c")),
      {
        a: [exit()],
      },
    );

    expect(run.order).toBe("a b a b c");
    expect(run.ending("inner").loop).toEqual({ reason: "exit_loop", rounds: 1 });
    expect([run.to("b")[0].toolNames, run.to("c")[0].toolNames]).toEqual([["exit_loop"], []]);
  });

  it("writes the text sent with exit_loop, and keeps the key when there is none", async () => {
    const root = loop("l", {}, writes("a", "draft"));

    expect((await walk(root, { a: ["one", ["two", exit()]] })).keys).toEqual({ draft: "two" });
    expect(await walk(root, { a: ["one", exit()] })).toMatchObject({ keys: { draft: "one" }, output: "one" });
  });

  it("checks exitWhen at the end of each round, and records what it compared", async () => {
    const run = await walk(loop("l", { exitWhen: "v >= 8" }, writes("a", "v"), agent("b")), {
      a: ["high", "9"],
    });

    expect(run.order).toBe("a b a b");
    expect(run.ending("l").loop).toEqual({ reason: "exit_when", rounds: 2 });
    expect(run.entries.filter(({ type }) => type === "loop.checked")).toMatchObject([
      { round: 1, holds: false, actual: "high", note: expect.stringContaining("not a number") },
      { round: 2, holds: true, actual: "9" },
    ]);
  });

  it("does not end on a value from an earlier turn, which instructions still see", async () => {
    const root = loop("l", { exitWhen: "v == ok", maxIterations: 2 }, agent("a", { instruction: "{v?}" }));
    const run = await walk(root, {}, { session: { messages: [], keys: { v: "ok" } } });

    expect(run.order).toBe("a a");
    expect(run.to("a")[0].system).toBe("ok");
  });

  it.each(["v is empty", 'v == ""'])("takes an empty reply when it tests %s", async (exitWhen) => {
    const run = await walk(loop("l", { exitWhen }, writes("a", "v")), { a: ["fix it", " "] });

    expect(run).toMatchObject({ status: "completed", order: "a a", keys: { v: "" }, output: "fix it" });
  });
});
