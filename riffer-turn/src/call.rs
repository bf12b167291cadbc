//! One call of a turn, and its result.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};

use riffer_runtime::{Input, Options, Recover, ToolParams};
use serde_json::{Map, Value};

use crate::json::validate;

/// A call that the client has to answer. `Debug` shows no arguments, because they may be secret.
#[derive(Clone)]
pub struct ToolCall {
    /// Unique in the process. Providers' ids are not: some start again at `call_0` in every turn.
    pub(crate) serial: u64,
    pub(crate) id: Option<String>,
    /// Stands in for a missing or repeated id where the history needs one.
    pub(crate) invented_id: Option<String>,
    pub(crate) kind: CallKind,
    pub(crate) name: String,
    pub(crate) arguments: String,
    pub(crate) is_readable: bool,
    /// The members that its result has to repeat: Responses' `caller`, and Anthropic's `toolset_name`.
    pub(crate) repeated: Map<String, Value>,
}

/// How a call came, which decides how it is answered.
#[derive(Clone, PartialEq)]
pub(crate) enum CallKind {
    Function,
    /// OpenAI's custom tools take free text.
    Custom,
    /// Chat's old `function_call`, which has no id.
    Legacy,
    /// In the text. Its result goes between these markers.
    Text(String, String),
}

/// The answer to one call, from [`ToolCall::output`] or [`ToolCall::error`]. `Debug` does not show its text.
#[derive(Clone)]
#[must_use = "a result reaches the model only through `Turn::messages`"]
pub struct ToolResult {
    pub(crate) serial: u64,
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

impl ToolCall {
    pub(crate) fn new() -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Self {
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            id: None,
            invented_id: None,
            kind: CallKind::Function,
            name: String::new(),
            arguments: String::new(),
            is_readable: true,
            repeated: Map::new(),
        }
    }

    /// The provider's id for the call, if it gave one.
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
        ToolResult {
            serial: self.serial,
            text: text.into(),
            is_error: false,
        }
    }

    /// The result of a tool that failed or was not run, such as an error's feedback.
    pub fn error(&self, text: impl Into<String>) -> ToolResult {
        // Anthropic refuses an error without content.
        let text = Some(text.into()).filter(|text| !text.trim().is_empty());
        ToolResult {
            serial: self.serial,
            text: text.unwrap_or_else(|| "The tool failed.".into()),
            is_error: true,
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.arguments.trim_start().is_empty()
    }

    /// Nine random letters and digits, which is the only form that Mistral takes.
    pub(crate) fn invent_id(&mut self) {
        const ALPHABET: &[u8; 62] =
            b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
        let random = RandomState::new().hash_one(self.serial);
        let digits = (0..9).map(|place| random / 62_u64.pow(place) % 62);
        self.invented_id = Some(
            digits
                .map(|digit| char::from(ALPHABET[digit as usize]))
                .collect(),
        );
    }

    pub(crate) fn replayed_id(&self) -> Option<&str> {
        self.invented_id.as_deref().or(self.id())
    }

    /// For the providers that take arguments back as text. An object stays as it was written.
    pub(crate) fn replayed_text(&self) -> String {
        let is_object = validate(&self.arguments).is_ok_and(|json| json.starts_with('{'));
        if is_object {
            self.arguments.clone()
        } else {
            to_object(&self.arguments).to_string()
        }
    }
}

/// `crm.delete`. A namespace that equals the name adds nothing.
pub(crate) fn whole_name(namespace: Option<&str>, name: &str) -> String {
    match namespace {
        Some(namespace) if namespace != name && !name.is_empty() => format!("{namespace}.{name}"),
        _ => name.into(),
    }
}

/// A name that the provider takes in a history, where one that it refuses fails every later request. It takes
/// `max_length` letters, digits, `_`, `-` and `others`.
pub(crate) fn valid_name(name: &str, max_length: usize, others: &str) -> String {
    let name = if name.is_empty() { "unknown" } else { name };
    let is_valid = |c: char| c.is_ascii_alphanumeric() || c == '-' || others.contains(c);
    let valid = name.chars().map(|c| if is_valid(c) { c } else { '_' });
    valid.take(max_length).collect()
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
    Value::Object(serde_json::from_str(arguments).unwrap_or_else(|_| recovered()))
}

impl ToolResult {
    /// For the providers that have no flag for an error.
    pub(crate) fn into_marked_text(self) -> String {
        if self.is_error {
            format!("Error: {}", self.text)
        } else {
            self.text
        }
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

impl fmt::Debug for ToolResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolResult")
            .field("is_error", &self.is_error)
            .finish_non_exhaustive()
    }
}
