//! One answer of a model, and the messages that carry it into the next request.

use std::collections::{HashMap, HashSet};
use std::fmt;

use riffer_runtime::Provider;
use serde_json::{Value, json};

use crate::api::{self, Api, Reader};
use crate::call::{ToolCall, ToolResult, is_empty_arguments};
use crate::draft::Draft;
use crate::error::{TurnError, TurnErrorKind};
use crate::json::Document;
use crate::stop::{self, Stop};
use crate::text;

/// One answer of a model. `Debug` shows no text and no arguments.
///
/// The [crate's documentation](crate) has a whole round, from a response to the next request.
#[derive(Clone)]
pub struct Turn {
    pub(crate) api: Api,
    pub(crate) id: Option<String>,
    pub(crate) stop: Stop,
    pub(crate) stop_reason: Option<String>,
    pub(crate) text: String,
    pub(crate) reasoning: String,
    pub(crate) usage: Option<Value>,
    pub(crate) calls: Vec<ToolCall>,
    /// The turn as the history needs it.
    pub(crate) replay: Vec<Value>,
}

impl Turn {
    /// Reads the body of a response that was not streamed, whatever its HTTP status.
    ///
    /// A provider's error is a turn that [failed](Stop::Failed). Of several choices or candidates, the first is read,
    /// with the calls that some Chat servers put in later ones.
    ///
    /// # Errors
    ///
    /// If the body is no response of this provider at all.
    ///
    /// ```
    /// use riffer_runtime::Provider;
    /// use riffer_turn::{Stop, Turn};
    ///
    /// let turn = Turn::from_response(Provider::OpenAiChat, r#"{"error": {"message": "Rate limit reached"}}"#)?;
    /// assert_eq!((turn.stop(), turn.stop_reason()), (Stop::Failed, Some("Rate limit reached")));
    ///
    /// let error = Turn::from_response(Provider::OpenAiChat, r#"{"candidates": []}"#).unwrap_err();
    /// assert_eq!(error.to_string(), "expected a response of OpenAI Chat, but this looks like one of Gemini");
    /// # Ok::<(), riffer_turn::TurnError>(())
    /// ```
    pub fn from_response(provider: Provider, body: &str) -> Result<Self, TurnError> {
        let not_a_response = |message| TurnError::new(TurnErrorKind::NotAResponse, message);
        let api = Api::of(provider).map_err(not_a_response)?;
        let body = body.trim_start_matches('\u{feff}');
        let document = Document::parse(body).map_err(|error| not_json(body, &error))?;
        let json = document.root();
        let response = json.object().unwrap_or_default();
        // Gemini wraps some errors in an array.
        let error = api::error_message(&response)
            .or_else(|| api::error_message(&json.items().next()?.object()?));

        let mut draft = Draft::new(None);
        let mut reader = api.reader();
        if api.is_response(&response) {
            reader.response(&response, &mut draft.writer(&mut |_| {}));
        } else if error.is_none() {
            return Err(not_a_response(api.mismatch(&response)));
        }
        if let Some(message) = error {
            draft.fail(message);
        }
        Ok(Self::from_draft(api, reader, draft))
    }

    pub(crate) fn from_draft(api: Api, mut reader: Box<dyn Reader>, mut draft: Draft) -> Self {
        reader.finish(&mut draft.writer(&mut |_| {}));
        draft.settle(api.needs_ids());
        let mut turn = Self {
            api,
            replay: reader.replay(&draft),
            stop: draft.stop(),
            usage: draft.usage(),
            calls: draft.take_calls(),
            id: draft.id,
            stop_reason: draft.stop_reason,
            text: draft.text,
            reasoning: draft.reasoning,
        }
        .without_reasoning_in_text();
        if turn.stop == Stop::Finished && turn.calls.is_empty() && turn.promises_calls() {
            turn.stop = Stop::Interrupted;
        }
        turn.refuse_unsafe_calls();
        turn
    }

    pub(crate) fn promises_calls(&self) -> bool {
        self.stop_reason().is_some_and(stop::promises_calls)
    }

    /// Those of an unfinished turn, and a blank one whose arguments the server left in the text.
    fn refuse_unsafe_calls(&mut self) {
        let is_blank = |call: &ToolCall| is_empty_arguments(&call.arguments);
        let mut in_text = HashSet::new();
        if self.calls.iter().any(is_blank) {
            in_text.extend(text::tools_with_arguments(&self.text));
        }
        for call in &mut self.calls {
            let lost_arguments = is_blank(call) && in_text.contains(call.name());
            call.is_readable &= self.stop == Stop::Finished && !lost_arguments;
        }
    }

    /// A turn of a model that runs in this process. Its [messages](Self::messages) are in Chat's layout.
    pub fn from_text(text: &str, stop: Stop) -> Self {
        let message = (!text.is_empty()).then(|| json!({"role": "assistant", "content": text}));
        Self {
            api: Api::Chat,
            id: None,
            stop,
            stop_reason: None,
            text: text.into(),
            reasoning: String::new(),
            usage: None,
            calls: Vec::new(),
            replay: message.into_iter().collect(),
        }
        .without_reasoning_in_text()
    }

    fn without_reasoning_in_text(mut self) -> Self {
        if let Some((reasoning, answer)) = text::split_reasoning(&self.text) {
            // Some servers give the reasoning in both places.
            if self.reasoning.trim() != reasoning {
                self.reasoning.push_str(reasoning);
            }
            self.text = answer.into();
        }
        self
    }

    /// The provider's id for the response, such as the next request's `previous_response_id`.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// How the turn ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The provider's own word for that, such as `max_tokens`, or its error's message.
    ///
    /// OpenAI's models refuse under an ordinary `stop`, so there it is the text of the refusal.
    pub fn stop_reason(&self) -> Option<&str> {
        self.stop_reason.as_deref()
    }

    /// The answer. Reasoning that opens it, such as `<think>…</think>`, is in [`reasoning`](Self::reasoning) instead.
    ///
    /// Responses' `commentary` is left out where a `final_answer` follows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The reasoning, or its summary, as far as the provider shows it.
    pub fn reasoning(&self) -> &str {
        &self.reasoning
    }

    /// The token counts, under the provider's own names.
    pub fn usage(&self) -> Option<&Value> {
        self.usage.as_ref()
    }

    /// The calls that the client has to answer, in order. Those that the provider runs itself are not among them.
    pub fn calls(&self) -> &[ToolCall] {
        &self.calls
    }

    /// All that the history needs: the turn as it came, and then one result for each call, in the calls' order.
    ///
    /// Reasoning, signatures and unknown blocks are kept. Arguments that are not a JSON object would fail every later
    /// request, so they become the object that `Recover::Lossless` reads from them, or else `{}`. A call without a
    /// result is answered with an error that says it was not run. A turn with nothing in it gives no message.
    /// Nor does a [refused](Stop::Refused) one, because a history that holds it goes on being refused.
    ///
    /// # Errors
    ///
    /// If a result is for another turn's call, or a call has two.
    pub fn messages(
        &self,
        results: impl IntoIterator<Item = ToolResult>,
    ) -> Result<Vec<Value>, TurnError> {
        let results = self.result_messages(results)?;
        let replay = self.replay.iter().filter(|_| !self.is_discarded());
        Ok(replay.cloned().chain(results).collect())
    }

    fn is_discarded(&self) -> bool {
        self.stop == Stop::Refused || self.stop_reason() == Some(stop::DISCARD)
    }

    /// The same without the turn, for a provider that keeps the history, as under `previous_response_id`.
    ///
    /// # Errors
    ///
    /// As for [`messages`](Self::messages).
    pub fn result_messages(
        &self,
        results: impl IntoIterator<Item = ToolResult>,
    ) -> Result<Vec<Value>, TurnError> {
        let mut by_call = HashMap::new();
        for result in results {
            if by_call.insert(result.serial, result).is_some() {
                return Err(TurnError::new(
                    TurnErrorKind::DuplicateResult,
                    "a call has two results",
                ));
            }
        }
        let not_run = match self.stop {
            Stop::Finished => "The tool was not run.",
            _ => "The tool was not run, because the turn did not finish.",
        };
        let answer = |call: &ToolCall| {
            by_call
                .remove(&call.serial)
                .unwrap_or_else(|| call.error(not_run))
        };
        let answers: Vec<_> = self.calls.iter().map(answer).collect();
        if !by_call.is_empty() {
            return Err(TurnError::new(
                TurnErrorKind::ForeignResult,
                "a result is for a call of another turn",
            ));
        }
        // A paused turn goes on where it stopped.
        if self.is_discarded() || self.stop == Stop::Paused {
            return Ok(Vec::new());
        }
        Ok(self
            .api
            .result_messages(self.calls.iter().zip(answers).collect()))
    }
}

fn not_json(body: &str, error: &serde_json::Error) -> TurnError {
    let body = body.trim_start();
    let hint = if body.starts_with('<') {
        "; it looks like an HTML page"
    } else if body.starts_with("data:") || body.starts_with("event:") || body.contains("}\n{") {
        "; it looks like a stream, which TurnStream reads"
    } else {
        ""
    };
    TurnError::new(
        TurnErrorKind::NotJson,
        format!("the body is not JSON: {error}{hint}"),
    )
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("id", &self.id)
            .field("stop", &self.stop)
            .field("stop_reason", &self.stop_reason)
            .field("calls", &self.calls)
            .finish_non_exhaustive()
    }
}
