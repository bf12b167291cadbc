"""Holds the messages of a turn and its results to the request types of each provider's SDK.

TURN_MESSAGES is the file that riffer-turn's `results` tests write.
"""

import json
import os
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anthropic.types
import botocore.session
import botocore.validate
import google.genai.types
import ollama
import openai.types.chat
import openai.types.responses
from pydantic import TypeAdapter, ValidationError


def messages(provider: str) -> list[Any]:
    return json.loads(Path(os.environ["TURN_MESSAGES"]).read_text(encoding="utf-8"))[provider]


def plain(node: Any) -> Any:
    """Runs through the iterators that pydantic gives for an `Iterable`, since it checks their items only then."""
    if isinstance(node, dict):
        return {key: plain(value) for key, value in node.items()}
    return [plain(item) for item in node] if isinstance(node, list | Iterator) else node


class Messages(unittest.TestCase):
    def assert_typed(self, kind: Any, items: list[Any]) -> None:
        """A key that the type lacks is dropped, and so makes a difference."""
        adapter = TypeAdapter(kind)
        for item in items:
            self.assertEqual(plain(adapter.validate_python(item)), item)

    def test_chat(self) -> None:
        self.assert_typed(openai.types.chat.ChatCompletionMessageParam, messages("OpenAiChat"))

    def test_responses(self) -> None:
        self.assert_typed(openai.types.responses.ResponseInputItemParam, messages("OpenAiResponses"))

    def test_anthropic(self) -> None:
        self.assert_typed(anthropic.types.MessageParam, messages("Anthropic"))

    def test_gemini(self) -> None:
        for message in messages("Gemini"):
            content = google.genai.types.Content.model_validate_json(json.dumps(message))
            self.assertEqual(content.model_dump(mode="json", by_alias=True, exclude_none=True), message)

    def test_bedrock(self) -> None:
        converse = botocore.session.get_session().get_service_model("bedrock-runtime").operation_model("Converse")
        request = {"modelId": "model", "messages": messages("Bedrock")}
        report = botocore.validate.ParamValidator().validate(request, converse.input_shape)
        self.assertEqual(report.generate_report(), "")

    def test_ollama(self) -> None:
        for message in messages("Ollama"):
            typed = dict(message)
            if "images" in typed:
                typed["images"] = [ollama.Image(value=image) for image in typed["images"]]
            self.assertEqual(ollama.Message.model_validate(typed).model_dump(exclude_none=True), message)

    def test_an_image_in_the_wrong_layout_would_be_noticed(self) -> None:
        result = {"type": "tool_result", "tool_use_id": "c", "content": [{"type": "image", "data": "AAAA"}]}
        with self.assertRaises(ValidationError):
            self.assert_typed(anthropic.types.MessageParam, [{"role": "user", "content": [result]}])
