//! What each API's reader does.

use serde_json::{Value, json};

use crate::draft::{Draft, Writer};
use crate::json::Json;

/// Reads one turn into a draft, and keeps what the history needs of it.
pub(crate) trait Reader: Send + Sync {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>);

    fn event(&mut self, event: Json<'_>, out: &mut Writer<'_>) {
        self.response(event, out);
    }

    /// `[DONE]`, which OpenRouter adds to every format.
    fn done(&mut self, _: &mut Draft) {}

    /// Adds what only the whole turn shows.
    fn finish(&mut self, _: &mut Writer<'_>) {}

    /// The turn as the next request needs it.
    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value>;
}

/// One message with these blocks, or none if there are none.
pub(super) fn message(role: &str, key: &str, blocks: Vec<Value>) -> Vec<Value> {
    if blocks.is_empty() {
        return Vec::new();
    }
    // `json!` would copy them.
    let mut message = json!({"role": role});
    message[key] = blocks.into();
    vec![message]
}
