//! What the server has to know of an API.

use serde_json::Value;

/// Writes a stream's events, and finds the calls and results in a request.
pub(super) trait Api {
    fn start(&self) -> Vec<Value>;
    fn text(&self, text: &str) -> Vec<Value>;
    /// The events of a call up to its last argument.
    fn call(&self, call: &Call) -> Vec<Value>;
    /// The events that complete a call.
    fn end_call(&self, call: &Call) -> Vec<Value>;
    fn end(&self, has_calls: bool) -> Vec<Value>;
    /// The id and the arguments of each call in the history.
    fn calls<'a>(&self, request: &'a Value) -> Vec<(&'a Value, Value)>;
    /// The id of the call that each result answers.
    fn results<'a>(&self, request: &'a Value) -> Vec<&'a Value>;
}

pub(super) struct Call {
    pub index: usize,
    pub id: String,
    pub name: &'static str,
    pub arguments: &'static str,
}

pub(super) fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// Arguments that are sent as text, or `null` if they are no JSON.
pub(super) fn parse(arguments: &Value) -> Value {
    serde_json::from_str(arguments.as_str().unwrap_or_default()).unwrap_or_default()
}
