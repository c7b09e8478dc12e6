import { expect, it } from "vitest";
import { agent } from "../engine/testing/sketch";
import { testTeam } from "../studio/testing/test-team";

const forbidden = (words) => ({ code: "forbidden", message: expect.stringContaining(words) });

/** A stopped rehearsal of an agent with one tool of an MCP server, which is never reached. */
async function oldRunOf(role) {
  const team = await testTeam();
  const { studio } = team;
  await team.addAdmin();
  const { runs } = await team.add(role);
  await studio.save("McpServer", "files", { type: "streamable_http", url: "http://127.0.0.1:9/mcp" });
  await studio.save("Tool", "wipe", { type: "mcp-server", mcpServer: { name: "files" } });
  await studio.draw(agent("a", { tools: ["wipe"] }));
  const { runId } = await runs.start({ playbook: "main", input: "hi", rehearsal: true });
  await runs.cancel(runId);
  return {
    studio,
    resume: () => runs.resume(runId),
    fork: (latest = false) => runs.fork(runId, { latest, input: "something new" }),
  };
}

it("lets a member run an old version, but not with a tool that was taken away, nor once it is deleted", async () => {
  const { studio, fork, resume } = await oldRunOf("member");
  await studio.draw(agent("a", { tools: ["wipe"], instruction: "Be brief." }));
  await fork();

  await studio.draw(agent("a"));
  await expect(fork()).rejects.toMatchObject(forbidden("taken away"));
  await expect(resume()).rejects.toMatchObject(forbidden("taken away"));
  await fork(true);

  await studio.catalog.remove({ kind: "Playbook", name: "main" });
  await expect(fork()).rejects.toMatchObject(forbidden("was deleted"));
});

it("lets an editor use an old tool, but not a server as it was before an admin changed it", async () => {
  const { studio, fork } = await oldRunOf("editor");
  await studio.draw(agent("a"));
  await studio.catalog.remove({ kind: "Tool", name: "wipe" });
  await fork();

  const { resource } = await studio.catalog.get("McpServer", "files");
  await studio.save("McpServer", "files", { ...resource.spec, require_confirmation: true });
  await expect(fork()).rejects.toMatchObject(forbidden('McpServer "files"'));
});
