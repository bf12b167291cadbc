//! One answer of a model, and the messages that carry it into the next request.

use std::collections::{HashMap, HashSet};
use std::fmt;

use riffer_runtime::{Input, Provider};
use serde_json::{Map, Value, json};

use crate::api::{self, Api, Reader};
use crate::call::{ToolCall, is_empty_arguments};
use crate::draft::Draft;
use crate::error::{TurnError, TurnErrorKind};
use crate::failure::Failure;
use crate::json;
use crate::result::ToolResult;
use crate::stop::{self, Stop};
use crate::text;
use crate::tokens::Tokens;

/// One answer of a model. `Debug` shows no text and no arguments.
///
/// The [crate's documentation](crate) has a whole round, from a response to the next request.
///
/// # Saving
///
/// A turn and a [`ToolResult`] can be saved in JSON, or another format that describes itself, so that a host can wait
/// for an approval and go on in another process. Loading refuses a version that it does not know. A saved turn holds
/// the model's text and arguments, and says what may run, so keep it where the model's tools cannot write.
///
/// ```
/// use riffer_runtime::{Provider, serde_json};
/// use riffer_turn::Turn;
///
/// let body = r#"{"done": true, "message": {"tool_calls": [{"function": {"name": "wipe", "arguments": {}}}]}}"#;
/// let turn = Turn::from_response(Provider::Ollama, body)?;
/// let saved = serde_json::to_string(&turn)?;
///
/// let turn: Turn = serde_json::from_str(&saved)?;
/// let messages = turn.messages([turn.calls()[0].error("The user said no.")])?;
/// assert_eq!(messages[1]["content"], "Error: The user said no.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Turn {
    pub(crate) api: Api,

    pub(crate) stop: Stop,
    pub(crate) stop_reason: Option<String>,
    pub(crate) failure: Option<Failure>,
    pub(crate) text: String,
    pub(crate) reasoning: String,
    /// What the response says beside its content. `usage` holds the counts of all chunks.
    pub(crate) members: Map<String, Value>,
    pub(crate) calls: Vec<ToolCall>,
    pub(crate) other_calls: Vec<Value>,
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
        let document = json::parse(body).map_err(|error| not_json(body, &error))?;
        let response = &document;
        // Gemini wraps some errors in an array.
        let error = api::failure(response.items().first().unwrap_or(response));

        let mut draft = Draft::new(None);
        let mut reader = api.reader();
        if api.is_response(response) {
            reader.response(response, &mut draft.writer(&mut |_| {}));
        } else if error.is_none() {
            return Err(not_a_response(api.mismatch(response)));
        }
        draft.report(error);
        Ok(Self::from_draft(api, reader, draft))
    }

    pub(crate) fn from_draft(api: Api, mut reader: Box<dyn Reader>, mut draft: Draft) -> Self {
        reader.finish(&mut draft.writer(&mut |_| {}));
        draft.settle(api.needs_ids());
        let mut turn = Self {
            api,
            replay: reader.replay(&draft),
            stop: draft.stop(),
            calls: draft.take_calls(),
            other_calls: draft.other_calls,
            members: draft.members.into_map(),
            stop_reason: draft.stop_reason,
            failure: draft.failure,
            text: draft.text,
            reasoning: draft.reasoning,
        };
        let usage = draft.usage.into_map();
        if usage.is_empty() {
            turn.members.remove("usage");
        } else {
            turn.members.insert("usage".into(), usage.into());
        }
        if turn.stop == Stop::Failed && turn.failure.is_none() {
            let reason = turn.stop_reason().unwrap_or("error");
            let message = turn.member("finishMessage").and_then(Value::as_str);
            turn.failure = Some(Failure::reported(&[reason], message.unwrap_or(reason)));
        }
        if turn.stop == Stop::Finished && turn.calls.is_empty() && turn.promises_calls() {
            turn.stop = Stop::Interrupted;
        }
        turn.move_reasoning_out_of_text();
        turn.refuse_unsafe_calls();
        turn
    }

    pub(crate) fn promises_calls(&self) -> bool {
        self.stop_reason().is_some_and(stop::promises_calls)
    }

    /// Those of an unfinished turn, and a blank one whose arguments the server left in the text.
    pub(crate) fn refuse_unsafe_calls(&mut self) {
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
        let mut draft = Draft::new(None);
        draft.text = text.into();
        draft.end(stop, None);
        let mut turn = Self::from_draft(Api::Chat, Api::Chat.reader(), draft);
        if !text.is_empty() {
            turn.replay
                .push(json!({"role": "assistant", "content": text}));
        }
        turn
    }

    fn move_reasoning_out_of_text(&mut self) {
        if let Some((reasoning, answer)) = text::split_reasoning(&self.text) {
            // Some servers give the reasoning in both places.
            if self.reasoning.trim() != reasoning {
                self.reasoning.push_str(reasoning);
            }
            self.text = answer.into();
        }
    }

    /// The provider's id for the response, such as the next request's `previous_response_id`.
    pub fn id(&self) -> Option<&str> {
        self.member("id").or(self.member("responseId"))?.as_str()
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

    /// The text as a reply to read JSON from, with `from_input`.
    ///
    /// No reader takes it unless the turn finished and awaits nothing: a cut-off answer may look whole, and the text
    /// beside a call is no answer yet.
    ///
    /// ```
    /// use riffer_runtime::{Options, ToolParams};
    /// use riffer_turn::{Stop, Turn};
    ///
    /// let read = |stop| Vec::<u32>::from_input(Turn::from_text("Primes: [2, 3]", stop).answer(), &Options::new());
    /// assert_eq!(read(Stop::Finished)?.value, [2, 3]);
    /// assert!(read(Stop::Interrupted).is_err());
    /// # Ok::<(), riffer_runtime::Error>(())
    /// ```
    pub fn answer(&self) -> Input<'_> {
        if self.stop != Stop::Finished {
            Input::Interrupted("")
        } else if self.calls.is_empty()
            && self.other_calls.is_empty()
            && !text::has_meant_call(&self.text)
        {
            Input::Reply(&self.text)
        } else {
            Input::Reply("")
        }
    }

    /// Why the turn [failed](Stop::Failed), if it did.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The token counts, if the provider gave any. A Chat stream has them only under `stream_options.include_usage`.
    pub fn tokens(&self) -> Option<Tokens> {
        let is_cache_apart = matches!(self.api, Api::Anthropic | Api::Bedrock);
        Some(Tokens::read(self.usage()?, is_cache_apart))
    }

    /// The token counts, under the provider's own names.
    pub fn usage(&self) -> Option<&Value> {
        self.member("usage")
    }

    /// What the response says beside its content, such as `model`, `container` or `stop_details`. For Gemini, that
    /// includes the candidate's members, such as `groundingMetadata`.
    ///
    /// In a stream, the last value counts. `null` and `""` count as absent.
    pub fn member(&self, name: &str) -> Option<&Value> {
        self.members
            .get(name)
            .filter(|value| !value.is_null() && *value != "")
    }

    /// The calls that the client has to answer, in order. Those that the provider runs itself are not among them.
    pub fn calls(&self) -> &[ToolCall] {
        &self.calls
    }

    /// The Responses items that you have to answer yourself, as they came: calls to a shell, a computer or
    /// `apply_patch`, a tool search that the client runs, and requests for approval. Append their outputs after the
    /// [messages](Self::messages).
    ///
    /// Only a finished turn has any. Those of another are left out of its messages too.
    pub fn other_calls(&self) -> &[Value] {
        &self.other_calls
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
            if by_call.insert(result.call.clone(), result).is_some() {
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
                .remove(&call.key)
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
        Ok(api::result_messages(
            self.api,
            self.calls.iter().zip(answers).collect(),
        ))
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
            .field("id", &self.id())
            .field("stop", &self.stop)
            .field("stop_reason", &self.stop_reason)
            .field("calls", &self.calls)
            .finish_non_exhaustive()
    }
}
