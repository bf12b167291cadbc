//! The constraints on one value, whichever crate's attributes they come from.

use proc_macro2::Span;
use syn::{Expr, LitStr};

#[derive(Default)]
pub(crate) struct Constraints {
    pub(crate) min: Option<Given<Expr>>,
    pub(crate) max: Option<Given<Expr>>,
    pub(crate) min_len: Option<Given<Expr>>,
    pub(crate) max_len: Option<Given<Expr>>,
    pub(crate) patterns: Vec<Given<Pattern>>,
    pub(crate) format: Option<Given<String>>,
    pub(crate) items: Option<Box<Constraints>>,
    pub(crate) required: bool,
    pub(crate) one_or_many: Option<Span>,
    pub(crate) empty_as_none: Option<Span>,
    pub(crate) none_if: Option<NoneIf>,
}

/// An attribute's value.
#[derive(Clone)]
pub(crate) struct Given<T> {
    pub(crate) value: T,
    /// Where riffer's key stands on the value itself, which then has to suit it. Another crate's key, or a struct's
    /// `none_if`, just has no effect on a value that it does not suit.
    pub(crate) own: Option<Span>,
}

pub(crate) type NoneIf = Given<Vec<LitStr>>;

pub(crate) enum Pattern {
    Regex(Expr),
    Contains(Expr),
}

impl<T> Given<T> {
    pub(crate) fn elsewhere(value: T) -> Self {
        Self { value, own: None }
    }
}
