//! The types of JSON.

/// A JSON type. Peeking gives `Number` for every number; `Integer` is told apart once it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Object as usize + 1;
}
