//! What a turn does with the calls in its text.

use serde_json::{Value, json};

use crate::api::Api;
use crate::failure::Failure;
use crate::stop::Stop;
use crate::text;
use crate::turn::Turn;

impl Turn {
    /// Whether the model seems to have written a call as text. Such a turn looks like an answer, and is not one. A
    /// host can ask the model to make the call again.
    ///
    /// It is true for all that [`with_text_calls`](Self::with_text_calls) would read, and for some that it would not:
    /// a whole reply that is a bare call, a broken layout, a call in a doubtful place, and a call in the reasoning of
    /// a turn that has no answer.
    pub fn has_call_in_text(&self) -> bool {
        if self.text.trim().is_empty() {
            return self.calls.is_empty() && text::mentions_call(&self.reasoning);
        }
        text::has_call(&self.text)
    }

    /// Turns the calls that the model wrote as text into ordinary ones. `definitions` are the request's tools, in
    /// Chat's layout.
    ///
    /// **Text that the model copied from a web page or a file can then be run.** Use this only with a server that
    /// leaves calls in the text.
    ///
    /// It knows the markers of Hermes, Qwen3-Coder, GLM, MiniMax M2, DeepSeek, Kimi K2, Mistral, gpt-oss, Gemma 4
    /// and Llama. A call opens an unindented line, or follows a sentence or another call, and no prose follows it on
    /// its line. Bare JSON is no call. Nor is one in code, a block quote or reasoning, or after a result that the
    /// model made up. A call that is cut off, ambiguous or of an unknown tool is one whose reading fails. With more
    /// than 128 calls, the turn [fails](Stop::Failed).
    ///
    /// The turn's [messages](Self::messages) keep the calls as text, and give the results in one user message, inside
    /// the markers that the model knows.
    ///
    /// Only a Chat or Ollama turn without calls of its own is changed, since others may be signed.
    ///
    /// ```
    /// use riffer_runtime::{Provider, ToolSet};
    /// use riffer_turn::{Stop, Turn};
    ///
    /// #[derive(Debug, PartialEq, ToolSet)]
    /// enum Call {
    ///     Weather { zip: String },
    /// }
    ///
    /// let definitions: Vec<_> = Call::tools().iter().map(|tool| tool.definition(Provider::OpenAiChat)).collect();
    /// let text = "One moment.<tool_call>weather<arg_key>zip</arg_key><arg_value>10115</arg_value></tool_call>";
    /// let turn = Turn::from_text(text, Stop::Finished).with_text_calls(&definitions);
    /// let call = &turn.calls()[0];
    /// assert_eq!(Call::from_call(call.name(), call.input())?, Call::Weather { zip: "10115".into() });
    /// assert_eq!(turn.text(), "One moment.");
    /// # Ok::<(), riffer_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn with_text_calls(mut self, definitions: &[Value]) -> Self {
        if !matches!(self.api, Api::Chat | Api::Ollama) || !self.calls.is_empty() {
            return self;
        }
        let found = match text::read_calls(&self.text, definitions) {
            Ok(found) if found.calls.is_empty() => return self,
            Ok(found) => found,
            Err(message) => {
                self.stop = Stop::Failed;
                self.stop_reason = Some(message.clone());
                self.failure = Some(Failure::unreadable(message));
                return self;
            }
        };
        // Here are the calls that the reason spoke of.
        if self.stop == Stop::Interrupted && self.promises_calls() {
            self.stop = Stop::Finished;
        }
        let (kept, made_up) = self.text.split_at(found.end);
        if let Some(message) = self.replay.first_mut().filter(|_| !made_up.is_empty()) {
            cut_content(&mut message["content"], kept, made_up);
        }
        self.text = found.prose;
        self.calls = found.calls;
        self.refuse_unsafe_calls();
        self
    }
}

/// Leaves a made-up result out of a message, so that the model sees only the true one.
fn cut_content(content: &mut Value, kept: &str, made_up: &str) {
    if let Value::Array(parts) = content {
        parts.retain(|part| part["type"] != "text");
        parts.push(json!({"type": "text", "text": kept}));
    } else {
        let whole = content.as_str().unwrap_or_default();
        *content = whole.strip_suffix(made_up).unwrap_or(kept).into();
    }
}
