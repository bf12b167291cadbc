//! What each API's reader does, and the steps that several share.

use serde_json::{Value, json};

use crate::draft::{Draft, Writer};
use crate::json::Object;

/// Reads one turn into a draft, and keeps what the history needs of it.
pub(crate) trait Reader: Send + Sync {
    /// A whole response.
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>);

    /// One event of a stream.
    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>);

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
    let mut message = json!({"role": role});
    message[key] = blocks.into();
    vec![message]
}

/// Anthropic and Bedrock refuse a `text` that is only white space, but a signature may cover all that precedes it.
pub(super) fn without_blank_text(
    mut blocks: Vec<Value>,
    text: &str,
    is_signed: impl Fn(&Value) -> bool,
) -> Vec<Value> {
    if text.trim().is_empty() {
        let rest = blocks.split_off(blocks.iter().rposition(is_signed).unwrap_or(0));
        blocks.extend(rest.into_iter().filter(|block| block.get("text").is_none()));
    }
    blocks
}
