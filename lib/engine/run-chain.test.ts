import { describe, expect, it } from "vitest";
import { agent, loop, sequential } from "./testing/sketch";
import { call, exit, handoff, RESUMED, walk } from "./testing/walk";

const desk = agent(
  "desk",
  {},
  agent("billing", {}, agent("refunds")),
  agent("tech"),
  sequential("s", agent("step")),
);
const targetsOf = (request) => request.tools[0]?.parameters.properties.agent_name.enum;
const resultsIn = (message) =>
  message.results.map(({ text, isError }) => (isError ? `error: ${text}` : text));

describe("a handoff", () => {
  it("is offered to children, an agent parent and its other children, with their descriptions", async () => {
    const run = await walk(desk, { desk: [handoff("billing")], billing: [handoff("s")] });

    expect(run.requests.map(targetsOf)).toEqual([
      ["billing", "tech", "s"],
      ["refunds", "desk", "tech", "s"],
      undefined,
    ]);
    expect(run.requests[0].tools[0].description).toContain("billing (BILLING): About billing");
  });

  it("ends the caller's step, and hides its tool call from the target", async () => {
    const run = await walk(desk, { desk: [["One moment.", handoff("tech")]] });

    expect(run.order).toBe("desk tech");
    expect(run.ending("desk").handoff).toEqual({ nodeId: "tech", label: "TECH" });
    expect(run.to("tech")[0].messages.map(({ text }) => text)).toEqual([
      "hello",
      "[DESK] said:\nOne moment.",
    ]);
  });

  it("answers a wrong name, malformed arguments and an unknown tool with errors that the model can act on", async () => {
    const mistakes = [handoff("nobody"), call("transfer_to_agent", "{oops"), call("search")];
    const run = await walk(desk, { desk: [mistakes, handoff("tech")] });

    expect(resultsIn(run.to("desk")[1].messages.at(-1))).toEqual([
      expect.stringMatching(/^error: .*billing, tech, s/),
      expect.stringMatching(/^error: .*not a valid JSON/),
      expect.stringMatching(/^error: .*no tool named "search"/),
    ]);
    expect(run.output).toBe("tech spoke");
  });

  it("loses to an earlier one, and to exit_loop, and every call is still answered", async () => {
    const first = await walk(desk, { desk: [[handoff("tech"), handoff("billing")]] });
    const left = await walk(loop("l", {}, desk), { desk: [[handoff("tech"), exit()]] });

    expect([first.order, left.order]).toEqual(["desk tech", "desk"]);
    expect(first.messages[1].results.map(({ isError }) => isError)).toEqual([false, true]);
    expect(left.messages[1].results.map(({ isError }) => isError)).toEqual([true, false]);
  });

  it("stops at the chain's limit, which a resume renews", async () => {
    const scripts = { desk: [handoff("tech")], tech: [handoff("desk")] };
    const spec = { limits: { handoffs: 2 } };
    const stopped = await walk(desk, scripts, { spec });
    const resumed = await walk(desk, scripts, { spec, recorded: [...stopped.entries, RESUMED] });

    expect(stopped).toMatchObject({
      order: "desk tech desk",
      error: { code: "handoff_limit", nodeId: "desk" },
    });
    expect(resumed).toMatchObject({ order: "tech desk", error: { code: "handoff_limit" } });
  });

  it("starts each round again from the loop's own child, with a new count", async () => {
    const run = await walk(
      loop("l", { maxIterations: 3 }, desk),
      { desk: [handoff("tech")] },
      { spec: { limits: { handoffs: 1 } } },
    );

    expect(run).toMatchObject({ status: "completed", order: "desk tech desk tech desk tech" });
  });
});

describe("the next turn", () => {
  const after = async (scripts, root = desk, spec = {}) => {
    const { session } = await walk(desk, scripts);
    return (await walk(root, {}, { session, spec })).order;
  };

  it("goes to the agent that held the conversation", async () => {
    expect(await after({ desk: [handoff("billing")], billing: [handoff("refunds")] })).toBe("refunds");
  });

  it("goes to the last agent above a controller", async () => {
    expect(await after({ desk: [handoff("tech")], tech: [handoff("s")] })).toBe("tech");
  });

  it("goes to the root when asked, or when that agent is gone or now under a controller", async () => {
    const scripts = { desk: [handoff("tech")] };

    expect(await after(scripts, desk, { nextTurn: "root" })).toBe("desk");
    expect(await after(scripts, agent("desk"))).toBe("desk");
    expect(await after(scripts, sequential("s", agent("desk"), agent("tech")))).toBe("desk tech");
  });

  it("gives an agent its own earlier calls back, with their provider metadata", async () => {
    const signed = { ...handoff("tech"), metadata: { google: { thoughtSignature: "sig" } } };
    const { session } = await walk(desk, { desk: [signed] });
    const [request] = (await walk(desk, {}, { session, spec: { nextTurn: "root" } })).requests;

    expect(request.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "user", "user"]);
    expect(request.messages[1].parts).toEqual([signed]);
  });

  it("closes a call that the last turn left open", async () => {
    const { session } = await walk(desk, { desk: [handoff("tech")] }, { spec: { limits: { handoffs: 0 } } });
    const [request] = (await walk(desk, {}, { session })).requests;

    expect(resultsIn(request.messages[2])).toEqual([expect.stringContaining("interrupted")]);
  });
});
