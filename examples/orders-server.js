// The tutorial's MCP server, with one tool over made-up orders. In a clone:
//   node examples/orders-server.js [PORT]

import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const HOST = "127.0.0.1";
const PORT = Number(process.argv[2] ?? 3100);

const ORDERS = new Map([
  ["A-1001", { item: "Desk lamp", status: "delivered", note: "Left with a neighbour" }],
  ["A-1002", { item: "Kettle", status: "delayed", note: "Out of stock, ships in three days" }],
]);

function getOrder({ id }) {
  const order = ORDERS.get(id);
  const text = order ? JSON.stringify({ id, ...order }) : `There is no order ${id}.`;
  return { content: [{ type: "text", text }], isError: !order };
}

function createOrdersServer() {
  const server = new McpServer({ name: "orders", version: "1.0.0" });
  server.registerTool(
    "get_order",
    {
      title: "Get order",
      description: "Gives an order's item and status.",
      inputSchema: { id: z.string().describe("The order's id, such as A-1001") },
      // Playbook Studio suggests asking for approval of any tool that lacks this.
      annotations: { readOnlyHint: true },
    },
    getOrder,
  );
  return server;
}

const app = createMcpExpressApp({ host: HOST });

// There are no sessions, so each request gets a server of its own.
app.post("/mcp", async (request, response) => {
  const server = createOrdersServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body);
});
app.all("/mcp", (_request, response) => response.set("Allow", "POST").sendStatus(405));

const listener = app.listen(PORT, HOST, (error) => {
  if (error) throw error;
  console.log(`Orders server ready at http://${HOST}:${listener.address().port}/mcp`);
});
