//! Limits on copying, without which schemas that each use the next twice would grow exponentially.

use serde_json::Value;

use super::node::Schema;

/// A type goes into `$defs` once its copies beyond the first would come to more bytes than this.
pub(super) const MAX_REPEATED: usize = 16 << 10;

/// The bytes that one pass over a foreign schema may copy.
const MAX_COPIED: usize = 128 << 10;

/// About the length of a schema as JSON text.
pub(super) fn size(schema: &Schema) -> usize {
    2 + schema
        .iter()
        .map(|(key, value)| key.len() + 4 + value_size(value))
        .sum::<usize>()
}

fn value_size(value: &Value) -> usize {
    match value {
        Value::Object(members) => size(members),
        Value::Array(items) => 2 + items.iter().map(|item| 1 + value_size(item)).sum::<usize>(),
        Value::String(text) => 2 + text.len(),
        Value::Number(number) => number.to_string().len(),
        _ => 4,
    }
}

/// The bytes that may still be copied.
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(MAX_COPIED)
    }

    /// Takes the size of the copies from what is left, and tells whether there was room. After one refusal all copies
    /// are refused without being measured, since measuring takes time too.
    pub(super) fn pay(&mut self, schema: &Schema, copies: usize) -> bool {
        if self.0 > 0 {
            self.0 = self.0.saturating_sub(size(schema).saturating_mul(copies));
        }
        self.0 > 0 || copies == 0
    }
}
