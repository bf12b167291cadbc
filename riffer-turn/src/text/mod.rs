//! Calls that a model wrote into its text, because its server has the wrong chat template or none.

// `scan` walks the text, with `markdown` and `quotation` to tell it what is quoted. At a marker of a `layout`,
// `json_call` or `tag_call` reads the call. `values` then gives the values in tags their types.
mod cursor;
mod json_call;
mod layout;
mod markdown;
mod quotation;
mod scan;
mod tag_call;
mod values;

use std::ops::Range;

use serde_json::Value;

use crate::api::Api;
use crate::call::ToolCall;
use crate::turn::{Stop, Turn};
use values::Tools;

const MAX_CALLS: usize = 128;

/// A call as it stands in the text.
struct Written<'a> {
    /// With the wrapper's markers beside it.
    span: Range<usize>,
    name: &'a str,
    arguments: Arguments<'a>,
}

enum Arguments<'a> {
    /// For the runtime's reader to judge.
    Json(&'a str),
    Tags(Vec<Parameter<'a>>),
    /// The call ends before its arguments do.
    Cut,
    /// The call is not in its layout, or has several readings.
    Malformed,
}

impl Arguments<'_> {
    fn is_broken(&self) -> bool {
        matches!(self, Self::Cut | Self::Malformed)
    }
}

struct Parameter<'a> {
    key: &'a str,
    value: &'a str,
    /// DSML's `string` attribute.
    is_string: Option<bool>,
}

impl Turn {
    /// Whether the [text](Self::text) holds a call in a layout that [`with_text_calls`](Self::with_text_calls) knows.
    ///
    /// Such a turn looks like an answer, and is not one. A host can ask the model to make the call again.
    pub fn has_call_in_text(&self) -> bool {
        !scan::scan(&self.text).calls.is_empty()
    }

    /// Turns the calls that the model wrote as text into ordinary ones. `definitions` are the request's tools, in
    /// Chat's layout.
    ///
    /// **Text that the model copied from a web page or a file can then be run.** Use this only with a server that
    /// leaves calls in the text.
    ///
    /// It knows the markers of Hermes, Qwen3-Coder, GLM, MiniMax M2, DeepSeek V3.1, DSML, Kimi K2 and Mistral. Bare
    /// JSON is no call. Nor is one in code, a block quote, quotation marks or reasoning, or after a result that the
    /// model made up. A call that is cut off, ambiguous or of an unknown tool is one whose reading fails. With more
    /// than 128 calls, the turn [fails](Stop::Failed).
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
        let found = scan::scan(&self.text);
        if found.calls.is_empty() {
            return self;
        }
        if found.calls.len() > MAX_CALLS {
            self.stop = Stop::Failed;
            self.stop_reason = Some(format!("the text holds more than {MAX_CALLS} calls"));
            return self;
        }
        let mut tools = Tools::new(definitions);
        self.calls = found
            .calls
            .iter()
            .map(|written| self.to_call(written, &mut tools))
            .collect();
        self.text = without_calls(&self.text[..found.end], &found.calls);
        if let Some(Value::Object(message)) = self.replay.first_mut() {
            self.api
                .move_calls_out_of_text(message, &self.text, &mut self.calls);
        }
        self
    }

    fn to_call(&self, written: &Written<'_>, tools: &mut Tools<'_>) -> ToolCall {
        let json = match &written.arguments {
            Arguments::Json(json) if tools.contains(written.name) => Some(json.to_string()),
            Arguments::Tags(parameters) => tools.write_json(written.name, parameters),
            _ => None,
        };
        ToolCall {
            name: written.name.into(),
            // The call's markup is never JSON, so every reader reports a syntax error for it.
            arguments: json.unwrap_or_else(|| self.text[written.span.clone()].into()),
            is_readable: self.stop == Stop::Finished
                && !matches!(written.arguments, Arguments::Cut),
            ..ToolCall::new()
        }
    }
}

fn without_calls(text: &str, calls: &[Written<'_>]) -> String {
    let starts = [0]
        .into_iter()
        .chain(calls.iter().map(|call| call.span.end));
    let ends = calls.iter().map(|call| call.span.start).chain([text.len()]);
    let prose: String = starts
        .zip(ends)
        .map(|(start, end)| &text[start..end])
        .filter(|gap| !gap.trim().is_empty())
        .collect();
    prose.trim().into()
}
