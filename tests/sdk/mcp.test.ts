// Drives the example server with the official MCP client. MCP_SERVER is the path of its binary.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema, ErrorCode } from "@modelcontextprotocol/sdk/types.js";

const client = new Client({ name: "riffer-check", version: "0" });

before(() => client.connect(new StdioClientTransport({ command: process.env.MCP_SERVER ?? "" })));
after(() => client.close());

async function call(name: string, args?: Record<string, unknown>): Promise<{ isError: boolean; text: string }> {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  return { isError: result.isError === true, text };
}

async function issues(name: string, args: Record<string, unknown>): Promise<string[]> {
  const { isError, text } = await call(name, args);
  assert.ok(isError, text);
  const lines = text.split("\n").slice(1);
  assert.match(lines.pop() ?? "", /^Expected: \{"/);
  return lines.map((line) => line.replace(/ \(.*\)$/, "")).sort();
}

test("the tools of both ways in are listed with their schemas", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map((tool) => [tool.name, tool.inputSchema.required]),
    [
      ["add_tasks", ["tasks"]],
      ["count_tasks", undefined],
      ["draw_chart", undefined],
      ["finish_tasks", ["texts"]],
      ["list_tasks", undefined],
    ],
  );
});

test("the tools of the set are listed with their titles and hints", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.filter((tool) => tool.title).map((tool) => [tool.title, tool.annotations]),
    [
      ["Draw a chart", { readOnlyHint: true, openWorldHint: false }],
      ["Finish tasks", { destructiveHint: true, idempotentHint: true, openWorldHint: false }],
      ["List tasks", { readOnlyHint: true, openWorldHint: false }],
    ],
  );
});

test("a stringified array gets through both ways in", async () => {
  const tasks = JSON.stringify([{ text: "pack" }, { text: "book", priority: 1 }, { text: "go" }]);
  assert.deepEqual(await call("add_tasks", { tasks }), { isError: false, text: "3 open" });
  assert.deepEqual(await call("finish_tasks", { texts: '["go"]' }), { isError: false, text: "2 open" });
  assert.deepEqual(await call("list_tasks"), { isError: false, text: "1 book\n3 pack\n" });
});

test("the counts are structured content that fits the output schema", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.find((tool) => tool.name === "count_tasks")?.outputSchema?.required, ["open", "by_priority"]);
  const result = await client.callTool({ name: "count_tasks" });
  assert.deepEqual(result.structuredContent, { open: 2, by_priority: [1, 0, 1, 0, 0] });
});

test("the chart is a PNG of 160 by 100 pixels", async () => {
  const image = CallToolResultSchema.parse(await client.callTool({ name: "draw_chart" })).content[1];
  assert.ok(image?.type === "image");
  const bytes = Buffer.from(image.data, "base64");
  assert.deepEqual(
    [image.mimeType, bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
    ["image/png", "PNG", 160, 100],
  );
});

test("three mistakes come back in one result", async () => {
  assert.deepEqual(await issues("add_tasks", { tasks: [{ text: 1, priority: 9 }, {}] }), [
    "- tasks[0].priority: expected at most 5",
    "- tasks[0].text: expected string, got integer",
    "- tasks[1].text: missing required field",
  ]);
  assert.deepEqual(await issues("finish_tasks", { texts: [1, null, []] }), [
    "- texts[0]: expected string, got integer",
    "- texts[1]: expected string, got null",
    "- texts[2]: expected string, got array",
  ]);
});

test("an unknown tool is a protocol error", async () => {
  await assert.rejects(call("add_task"), { code: ErrorCode.InvalidParams });
});
