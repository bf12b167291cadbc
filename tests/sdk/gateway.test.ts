// Drives the gateway with the official MCP client, in front of the reference filesystem server.
// GATEWAY is the path of its binary.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "riffer-gateway-")));
const server = [
  createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
  folder,
];
const direct = new Client({ name: "direct", version: "0" });
const relayed = new Client({ name: "relayed", version: "0" });

before(async () => {
  await direct.connect(new StdioClientTransport({ command: process.execPath, args: server }));
  await relayed.connect(
    new StdioClientTransport({ command: process.env.GATEWAY ?? "", args: [process.execPath, ...server] }),
  );
  await relayed.listTools();
});

after(async () => {
  await Promise.all([direct.close(), relayed.close()]);
  rmSync(folder, { recursive: true });
});

async function call(client: Client, name: string, args: Record<string, unknown>): Promise<[boolean, string]> {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  return [result.isError === true, result.content.map((block) => (block.type === "text" ? block.text : "")).join("")];
}

async function write(name: string, content: string): Promise<string> {
  const path = join(folder, name);
  assert.equal((await call(relayed, "write_file", { path, content }))[0], false);
  return path;
}

test("the server looks the same through the gateway", async () => {
  assert.deepEqual(relayed.getServerVersion(), direct.getServerVersion());
  assert.deepEqual(await relayed.listTools(), await direct.listTools());
  const path = await write("same.txt", '["a"] é\n');
  assert.deepEqual(await call(relayed, "read_text_file", { path }), [false, '["a"] é\n']);
  assert.deepEqual(await call(relayed, "no_such_tool", {}), await call(direct, "no_such_tool", {}));
});

test("a call that the server refuses is recovered", async () => {
  const path = await write("recovered.txt", "one\n");
  const args = { path, edits: JSON.stringify([{ oldText: "one", newText: "two" }]), dryRun: "false" };
  assert.equal((await call(direct, "edit_file", args))[0], true);
  assert.equal((await call(relayed, "edit_file", args))[0], false);
  assert.equal(readFileSync(path, "utf8"), "two\n");
});

test("a flag that the server would drop in silence is kept", async () => {
  const path = await write("dry.txt", "one\n");
  const args = { path, edits: [{ oldText: "one", newText: "two" }], dry_run: true };
  assert.equal((await call(relayed, "edit_file", args))[0], false);
  assert.equal(readFileSync(path, "utf8"), "one\n");
  await call(direct, "edit_file", args);
  assert.equal(readFileSync(path, "utf8"), "two\n");
});

test("an unknown flag stops a call that the server would run", async () => {
  const path = await write("simulated.txt", "one\n");
  const args = { path, content: "two\n", simulate: true };
  const [isError, text] = await call(relayed, "write_file", args);
  assert.ok(isError);
  assert.match(text, /^- simulate: unknown field$/m);
  assert.equal(readFileSync(path, "utf8"), "one\n");
  await call(direct, "write_file", args);
  assert.equal(readFileSync(path, "utf8"), "two\n");
});

test("a mangled backslash is not written to a file", async () => {
  const path = await write("formula.tex", "one\n");
  assert.equal((await call(relayed, "write_file", { path, content: "\frac{1}{2}" }))[0], true);
  assert.equal(readFileSync(path, "utf8"), "one\n");
});

test("an invalid call is answered with every mistake", async () => {
  const [isError, text] = await call(relayed, "edit_file", { edits: [{ oldText: 1, newText: "" }] });
  assert.ok(isError);
  assert.match(text, /^- edits\[0\]\.oldText: expected string, got integer/m);
  assert.match(text, /^- path: missing required field/m);
  assert.match(text, /^Expected: \{"path": string, "edits": \[\{"oldText": string/m);
});
