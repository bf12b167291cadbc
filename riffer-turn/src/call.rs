//! One call of a turn, and its result.

use std::collections::HashSet;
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
    /// In Responses, the program that made the call. Its result has to name it.
    pub(crate) caller: Option<Value>,
}

/// How a call came, which decides how it is answered.
#[derive(Clone, PartialEq)]
pub(crate) enum CallKind {
    Function,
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
            caller: None,
        }
    }

    /// The provider's id for the call, if it gave one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The tool's name, as the model wrote it.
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
    fn invent_id(&mut self) {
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

    pub(crate) fn invent_missing_id(&mut self) {
        if self.id.is_none() {
            self.invent_id();
        }
    }

    pub(crate) fn replayed_id(&self) -> Option<&str> {
        self.invented_id.as_deref().or(self.id())
    }

    /// A call may be cut off before its name, and providers refuse an empty one.
    pub(crate) fn replayed_name(&self) -> &str {
        if self.name.is_empty() {
            "unknown"
        } else {
            &self.name
        }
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

/// Providers refuse a history in which two calls of a turn have one id, so the later one gets another.
///
/// If the two also have one name and only one has arguments, the other may be no more than its announcement.
pub(crate) fn separate_repeated_ids(calls: &mut [ToolCall]) {
    let key = |call: &ToolCall| Some((call.id.clone()?, call.name.clone()));
    let with_arguments: HashSet<_> = calls
        .iter()
        .filter(|call| !call.is_blank())
        .filter_map(key)
        .collect();
    let mut ids = HashSet::new();
    for call in calls {
        let Some(key) = key(call) else { continue };
        call.is_readable &= !(call.is_blank() && with_arguments.contains(&key));
        if !ids.insert(key.0) {
            call.invent_id();
        }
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
