// Drives the gateway with the current official TypeScript client, in front of a server on the Python SDK.
// GATEWAY is the path of its binary.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { type CallToolResult, Client, type VersionNegotiationMode } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const revisions: [string, VersionNegotiationMode][] = [
  ["2025-11-25", "legacy"],
  ["2026-07-28", { pin: "2026-07-28" }],
];

function outcome(result: CallToolResult): [boolean, string] {
  return [result.isError === true, result.content.map((block) => (block.type === "text" ? block.text : "")).join("")];
}

for (const [revision, mode] of revisions) {
  describe(revision, () => {
    const client = new Client(
      { name: "test", version: "0" },
      { versionNegotiation: { mode }, capabilities: { elicitation: { form: {} } } },
    );
    const errors: Error[] = [];
    const call = async (name: string, args: Record<string, unknown>) =>
      outcome(await client.callTool({ name, arguments: args }));

    before(async () => {
      client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { agreed: true } }));
      const command = process.env.GATEWAY ?? "";
      await client.connect(new StdioClientTransport({ command, args: ["python", "notes_server.py"] }));
      client.onerror = (error) => errors.push(error);
      assert.equal(client.getNegotiatedProtocolVersion(), revision);
      // Without a handshake, nothing else waits for the server to start.
      await client.listPrompts();
    });

    after(() => client.close());

    test("a call is recovered before the client has listed the tools", async () => {
      assert.deepEqual(await call("delete", { ids: "[1, 2]", dryRun: "true" }), [false, "would delete [1, 2]"]);
    });

    test("a name is recovered", async () => {
      assert.deepEqual(await call("Delete", { ids: [3] }), [false, "deleted [3]"]);
    });

    test("an unknown key that is null does not stop a call", async () => {
      assert.deepEqual(await call("delete", { ids: [5], why: null }), [false, "deleted [5]"]);
    });

    test("the client shows a refusal", async () => {
      const feedback = [
        "The tool was not run. Fix the arguments and call it again:",
        "- ids: missing required field",
        'Expected: {"ids": [integer], "dry_run"?: boolean}',
      ];
      assert.deepEqual(await call("delete", {}), [true, feedback.join("\n")]);
    });

    test("a recovered call can ask the user", async () => {
      assert.deepEqual(await call("purge", { IDs: [4] }), [false, "purged [4]"]);
    });

    test("the client sees the server's tools, and nothing of the gateway's own listings", async () => {
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((tool) => tool.name),
        ["delete", "purge"],
      );
      assert.deepEqual(errors, []);
    });
  });
}
