//! The list of allowed names or values in a message.

use std::fmt::{self, Write};

use super::text::Quoted;

/// Displays as `expected one of "a", "b"`. It owns its text, since an error may outlive a run-time schema.
#[derive(Clone, PartialEq)]
pub(crate) struct Allowed(String);

impl Allowed {
    pub(crate) fn names<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut list = String::new();
        for name in names {
            _ = write!(list, "{}{}", if list.is_empty() { "" } else { ", " }, Quoted(name));
        }
        Self(list)
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() { "expected none" } else { "expected one of " })?;
        f.write_str(&self.0)
    }
}
