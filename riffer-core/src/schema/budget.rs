//! Limits on copying, without which schemas that each use the next twice would grow exponentially.

use serde_json::Value;

use crate::json::Node;

/// A type goes into `$defs` once its copies beyond the first would come to more bytes than this.
pub(crate) const MAX_REPEATED: usize = 16 << 10;

/// No reference is inlined below this many levels, which bounds all recursion over a schema.
pub(crate) const MAX_LEVELS: usize = 48;

/// The bytes that may still be copied.
#[derive(Clone, Copy)]
pub(crate) struct Budget(pub(crate) usize);

impl Budget {
    /// What one pass over a schema may inline.
    pub(crate) const INLINING: Self = Self(128 << 10);

    /// `None` if there is no room, which uses up the rest. From then on nothing is measured, as that takes time too.
    pub(crate) fn spend(&mut self, measure: impl FnOnce() -> usize) -> Option<()> {
        if self.0 > 0 {
            self.0 = self.0.saturating_sub(measure());
        }
        (self.0 > 0).then_some(())
    }
}

/// What an entry in a list costs, beside its text.
pub(crate) const ENTRY: usize = 16;

/// About the bytes that a value takes.
pub(crate) fn size_of_value(value: &Value) -> usize {
    Node::Value(value).measure(usize::MAX).unwrap_or(0)
}
