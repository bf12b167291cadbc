//! A position in a value that is already parsed.

use serde_json::{Map, Value};

use super::{Fault, Kind, Scan};

/// A `Value`, or the bare `Map` that some frameworks hand over.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Value(&'a Value),
    Object(&'a Map<String, Value>),
}

#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub(super) node: Node<'a>,
    /// The key of `node`, if it is a member of an object.
    pub(super) key: &'a str,
    /// Stands in for the position in a text: it grows with the work done.
    pub(super) progress: usize,
}

/// About what a value takes up in text, apart from its strings.
pub(super) const NODE_SIZE: usize = 4;

impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Value(Value::Null) => Kind::Null,
            Self::Value(Value::Bool(_)) => Kind::Boolean,
            Self::Value(Value::Number(_)) => Kind::Number,
            Self::Value(Value::String(_)) => Kind::String,
            Self::Value(Value::Array(_)) => Kind::Array,
            Self::Value(Value::Object(_)) | Self::Object(_) => Kind::Object,
        }
    }

    /// About how long the text of this value is. Its depth is checked on the way.
    pub(crate) fn measure(self, max_depth: usize) -> Scan<usize> {
        let inner_depth = || max_depth.checked_sub(1).ok_or(Fault::TooDeep);
        let mut size = NODE_SIZE;
        match self {
            Self::Value(Value::String(text)) => size += text.len(),
            Self::Value(Value::Array(items)) => {
                let depth = inner_depth()?;
                for item in items {
                    size += Self::Value(item).measure(depth)?;
                }
            }
            Self::Value(Value::Object(members)) | Self::Object(members) => {
                let depth = inner_depth()?;
                for (key, value) in members {
                    size += key.len() + Self::Value(value).measure(depth)?;
                }
            }
            Self::Value(_) => {}
        }
        Ok(size)
    }
}
