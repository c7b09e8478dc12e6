import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, gate, test } from "./support";
import { cliFile, cliWith } from "./support/cli";

const playbook = cliWith();

test.beforeEach(async ({ api }) => {
  test.slow();
  await api.saveScriptedAgent("greeter", ["Hello."]);
  const node = {
    id: "greeter",
    label: "Greeter",
    type: "agent" as const,
    ref: "greeter",
    position: { x: 0, y: 0 },
  };
  await api.savePlaybook("hello", { flow: { nodes: [node], edges: [] } });
});

test("runs beside a server and on it, takes Ctrl-C and a closed pipe, and serves MCP", async ({
  server,
  model,
  request,
}) => {
  for (const place of [
    ["--data-dir", server.dataDir],
    ["--url", server.url],
  ]) {
    const held = gate();
    model.script("greeter", { text: [held] }, "Hello.");
    const interrupted = playbook("run", "hello", "hi", "--json", ...place);
    await held.reached;
    interrupted.child.kill("SIGINT");
    const { code, out } = await interrupted;
    expect(code).toBe(130);
    expect(await (await request.get(`/api/v1/runs/${JSON.parse(out).runId}`)).json()).toMatchObject({
      status: "cancelled",
    });

    const unread = playbook("run", "hello", "hi", "--quiet", ...place);
    unread.child.stdout.destroy();
    expect(await unread).toMatchObject({ code: 0, err: "" });

    const client = new Client({ name: "test", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [cliFile(), "mcp", ...place] }),
    );
    try {
      expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
        expect.arrayContaining(["hello", "request"]),
      );
      const progress: unknown[] = [];
      const call = { name: "hello", arguments: { input: "hi" } };
      const result = await client.callTool(call, undefined, { onprogress: (step) => progress.push(step) });
      expect(result.content).toContainEqual({ type: "text", text: "Hello." });
      expect(progress).not.toEqual([]);
    } finally {
      await client.close();
    }
  }
});

test("follows a run across a server's restart, and leaves one to a detached process", async ({
  server,
  model,
}) => {
  const [first, second] = [gate(), gate()];
  model.script("greeter", { text: [first] }, "After the restart.", { text: [second, "From behind."] });
  const following = playbook("run", "hello", "hi", "--url", server.url);
  await first.reached;
  await server.stop();
  await server.start();
  expect(await following).toMatchObject({ code: 0, out: "After the restart.\n" });

  await server.stop();
  const { code, out } = await playbook("run", "hello", "hi", "--background", "--data-dir", server.dataDir);
  expect(code).toBe(0);
  await second.reached;
  second.release();
  expect(await playbook("runs", "wait", out.trim(), "--data-dir", server.dataDir)).toMatchObject({
    code: 0,
    out: "From behind.\n",
  });
  expect(model.requests()).toHaveLength(3);
});
