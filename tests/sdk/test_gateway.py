"""Drives the gateway with the official Python client, in front of a server on the TypeScript SDK.

GATEWAY is the path of its binary.
"""

import os
import unittest
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

FEEDBACK = """The tool was not run. Fix the arguments and call it again:
- ids: missing required field
Expected: {"ids": [number], "dryRun"?: boolean}"""


async def call(client, name, arguments):
    result = await client.call_tool(name, arguments)
    return result.is_error, result.content[0].text


class WithTheHandshake(unittest.IsolatedAsyncioTestCase):
    mode = "legacy"
    revision = "2025-11-25"

    @asynccontextmanager
    async def connect(self, *flags):
        command = [*flags, "node", "--import", "tsx", "notes-server.ts"]
        async with Client(StdioServerParameters(command=os.environ["GATEWAY"], args=command), mode=self.mode) as client:
            self.assertEqual(client.protocol_version, self.revision)
            yield client

    async def test_calls_are_recovered_before_the_client_has_listed_the_tools(self):
        async with self.connect() as client:
            mistaken = {"ids": "[1, 2]", "dry_run": "true"}
            self.assertEqual(await call(client, "delete", mistaken), (False, "would delete [1,2]"))
            self.assertEqual(await call(client, "Delete", {"ids": [3]}), (False, "deleted [3]"))

    async def test_the_client_shows_a_refusal(self):
        async with self.connect() as client:
            self.assertEqual(await call(client, "delete", {}), (True, FEEDBACK))

    async def test_an_unknown_key_is_refused_unless_it_is_skipped(self):
        arguments = {"ids": [1], "simulate": True}
        async with self.connect() as client:
            feedback = FEEDBACK.replace("ids: missing required field", "simulate: unknown field")
            self.assertEqual(await call(client, "delete", arguments), (True, feedback))
        async with self.connect("--unknown-keys", "skip") as client:
            self.assertEqual(await call(client, "delete", arguments), (False, "deleted [1]"))

    async def test_a_changed_tool_is_read_by_its_new_schema(self):
        async with self.connect() as client:
            await client.list_tools()
            await call(client, "use_titles", {})
            self.assertEqual(await call(client, "delete", {"ids": "Shopping"}), (False, "deleted by title"))

    async def test_the_client_takes_plain_schemas(self):
        async with self.connect("--schemas", "plain") as client:
            properties = {"ids": {"type": "array", "items": {"type": "number"}}, "dryRun": {"type": "boolean"}}
            schema = (await client.list_tools()).tools[0].input_schema
            self.assertEqual(schema, {"type": "object", "properties": properties, "required": ["ids"]})


class WithoutAHandshake(WithTheHandshake):
    mode = "auto"
    revision = "2026-07-28"
