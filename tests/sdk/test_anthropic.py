"""Holds strict schemas to Anthropic's SDK. STRICT_SCHEMAS is the file that `strict_for_sdks.rs` writes."""

import json
import os
import unittest
from pathlib import Path
from typing import Any

from anthropic import transform_schema


def without_allowed_extras(node: Any) -> Any:
    """Drops what the API takes but the SDK rewrites all the same: `default`, `pattern`, and `type` beside `enum`."""
    if isinstance(node, list):
        return [without_allowed_extras(item) for item in node]
    if not isinstance(node, dict):
        return node
    extras = {"default", "pattern"} | ({"type"} if "enum" in node else set())
    return {key: without_allowed_extras(value) for key, value in node.items() if key not in extras}


class StrictSchemas(unittest.TestCase):
    def test_no_keyword_is_moved_into_a_description(self) -> None:
        schemas = json.loads(Path(os.environ["STRICT_SCHEMAS"]).read_text(encoding="utf-8"))["anthropic"]
        self.assertTrue(schemas)
        for schema in without_allowed_extras(schemas):
            self.assertEqual(transform_schema(schema), schema)

    def test_a_refused_keyword_would_be_noticed(self) -> None:
        schema = {"type": "integer", "minimum": 0}
        self.assertNotEqual(transform_schema(schema), schema)
