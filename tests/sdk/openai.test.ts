// Holds strict schemas to OpenAI's SDK. STRICT_SCHEMAS is the file that `strict_for_sdks.rs` writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { JSONSchema } from "openai/lib/jsonschema";
import { toStrictJsonSchema } from "openai/lib/transform";

const schemas: JSONSchema[] = JSON.parse(readFileSync(process.env.STRICT_SCHEMAS ?? "", "utf8")).openai;

test("the SDK finds nothing to change", () => {
  assert.ok(schemas.length > 0);
  for (const schema of schemas) {
    assert.deepEqual(toStrictJsonSchema(structuredClone(schema)), schema);
  }
});

test("no keyword is used that the SDK lets through but the API refuses", () => {
  assert.doesNotMatch(JSON.stringify(schemas), /"(oneOf|not|uniqueItems|prefixItems)":/);
});
