//! One call of a turn.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use riffer_runtime::{Input, Options, Recover, ToolParams};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::content::Content;
use crate::json::{is_within, validate};
use crate::mcp;
use crate::result::ToolResult;

/// serde_json reads 127 levels, and a saved turn or a request puts some of its own around the arguments.
const MAX_REPLAYED_DEPTH: usize = 120;

/// A call that the client has to answer. `Debug` shows no arguments, because they may be secret.
#[derive(Clone, Serialize, Deserialize)]
pub struct ToolCall {
    /// Ties a result to its call, in any process. An id will not do: some start again at `call_0` in every turn.
    pub(crate) key: String,
    pub(crate) id: Option<String>,

    pub(crate) kind: CallKind,
    pub(crate) name: String,
    pub(crate) arguments: String,
    pub(crate) is_readable: bool,
    /// The members that its result has to repeat: Responses' `caller`, and Anthropic's `toolset_name`.
    pub(crate) repeated: Map<String, Value>,
}

/// How a call came, which decides how it is answered.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CallKind {
    Function,
    /// OpenAI's custom tools take free text.
    Custom,
    /// Chat's old `function_call`, which has no id.
    Legacy,
    /// In the text. Its result goes between these markers.
    Text(String, String),
}

impl ToolCall {
    pub(crate) fn new() -> Self {
        Self {
            key: random_key(),
            id: None,

            kind: CallKind::Function,
            name: String::new(),
            arguments: String::new(),
            is_readable: true,
            repeated: Map::new(),
        }
    }

    /// The id under which [`messages`](crate::Turn::messages) writes the call. No other call of the turn has it.
    ///
    /// It is the provider's, or an invented one if that is repeated, or missing where the API needs one. `None` is
    /// for a call that is answered by its place: one in the text, Chat's old `function_call`, and one to which Gemini
    /// or Ollama gave no id.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The tool's name, as the model wrote it.
    ///
    /// With Responses' `namespace` or Anthropic's `toolset_name` it is `crm.delete`, so that it cannot reach a `delete`
    /// of your own.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments, for `from_call` or `Toolbox::read`.
    ///
    /// Unless the turn [finished](crate::Stop::Finished), this is `Input::Interrupted("")`, which no reader takes.
    /// In a finished turn, arguments that are absent or blank read as `{}`.
    pub fn input(&self) -> Input<'_> {
        if !self.is_readable {
            return Input::Interrupted("");
        }
        Input::Json(if self.is_blank() {
            "{}"
        } else {
            &self.arguments
        })
    }

    /// The text of the arguments, however the turn ended. It is for a log: run only what [`input`](Self::input) gives.
    pub fn raw_arguments(&self) -> &str {
        &self.arguments
    }

    /// The result of a tool that ran.
    pub fn output(&self, text: impl Into<String>) -> ToolResult {
        self.content([Content::text(text)])
    }

    /// The result of a tool that failed or was not run, such as an error's feedback.
    pub fn error(&self, text: impl Into<String>) -> ToolResult {
        ToolResult::new(&self.key, [Content::text(text)], true)
    }

    /// The result of a tool that gives more than text.
    ///
    /// Where the API has no place for an image or a file in a result, the result points to it, and it follows in user
    /// content that names the call. What the API cannot take at all becomes a line that says so.
    ///
    /// ```
    /// use riffer_runtime::Provider;
    /// use riffer_turn::{Content, Turn};
    ///
    /// let body = r#"{"type": "message", "stop_reason": "tool_use", "content": [
    ///     {"type": "tool_use", "id": "toolu_1", "name": "screenshot", "input": {}}
    /// ]}"#;
    /// let turn = Turn::from_response(Provider::Anthropic, body)?;
    /// let result = turn.calls()[0].content([Content::text("The login page"), Content::image("image/png", "iVBORw0K")]);
    /// let messages = turn.messages([result])?;
    /// assert_eq!(messages[1]["content"][0]["content"][1]["source"]["data"], "iVBORw0K");
    /// # Ok::<(), riffer_turn::TurnError>(())
    /// ```
    pub fn content(&self, parts: impl IntoIterator<Item = Content>) -> ToolResult {
        ToolResult::new(&self.key, parts, false)
    }

    /// The result of an MCP tool, from its `CallToolResult`: `content`, `structuredContent` and `isError`.
    ///
    /// Structured content is added unless a text part repeats it. A link, and a part that is unknown or malformed, is
    /// passed on as its JSON. A value that is no result at all, such as `input_required`, gives an error.
    pub fn mcp_result(&self, result: &Value) -> ToolResult {
        let (parts, is_error) = mcp::read(result);
        ToolResult::new(&self.key, parts, is_error)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.arguments.trim_start().is_empty()
    }

    /// Where OpenAI's APIs keep the arguments.
    pub(crate) fn arguments_key(&self) -> &'static str {
        if self.kind == CallKind::Custom {
            "input"
        } else {
            "arguments"
        }
    }

    /// For the providers that take arguments back as text. An object, or a custom tool's text, stays as it was written.
    pub(crate) fn replayed_text(&self) -> String {
        let is_object = validate(&self.arguments).is_ok_and(|json| json.starts_with('{'));
        if is_object || self.kind == CallKind::Custom {
            self.arguments.clone()
        } else {
            to_object(&self.arguments).to_string()
        }
    }
}

/// Nine letters and digits, so that it can stand in for an id: that is the only form that Mistral takes.
fn random_key() -> String {
    const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let random = RandomState::new().hash_one(());
    let digits = (0..9).map(|place| random / 62_u64.pow(place) % 62);
    digits
        .map(|digit| char::from(ALPHABET[digit as usize]))
        .collect()
}

/// `crm.delete`. A namespace that equals the name adds nothing.
pub(crate) fn whole_name(namespace: &str, name: &str) -> String {
    if namespace.is_empty() || name.is_empty() || namespace == name {
        name.into()
    } else {
        format!("{namespace}.{name}")
    }
}

/// Whether this is one of the ways in which servers write that there are none.
pub(crate) fn is_empty_arguments(arguments: &str) -> bool {
    matches!(arguments.trim(), "" | "{}" | "null")
}

/// Arguments as the object that goes into the history. Anything else there would fail every later request.
pub(crate) fn to_object(arguments: &str) -> Value {
    let recovered = || {
        let options = Options::new().recover(Recover::Lossless);
        Map::from_input(arguments, &options)
            .map(|parsed| parsed.value)
            .unwrap_or_default()
    };
    let object = Value::Object(serde_json::from_str(arguments).unwrap_or_else(|_| recovered()));
    if is_within(&object, MAX_REPLAYED_DEPTH) {
        object
    } else {
        Map::new().into()
    }
}

impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolCall")
            .field("id", &self.id)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
