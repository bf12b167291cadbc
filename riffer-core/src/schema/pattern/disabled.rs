//! Without the feature `pattern` there is no matcher, so a run-time schema's patterns are unchecked.

use std::sync::Arc;

pub(crate) enum Matcher {}

#[derive(Default)]
pub(crate) struct Matchers {}

impl Matchers {
    pub(crate) fn get(&mut self, _source: &str) -> Option<Arc<Matcher>> {
        None
    }
}

impl Matcher {
    pub(crate) fn source(&self) -> &str {
        match *self {}
    }

    pub(crate) fn accepts(&self, _text: &str) -> bool {
        match *self {}
    }
}

/// Stands in for an attribute's regular expression.
pub struct LazyRegex;

impl LazyRegex {
    /// Takes the function that gives the expression.
    pub const fn new(_source: fn() -> String) -> Self {
        Self
    }

    /// It cannot tell.
    pub fn is_match(&self, _text: &str) -> Option<bool> {
        None
    }
}
