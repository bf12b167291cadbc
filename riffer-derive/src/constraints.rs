//! The constraints on one value, whichever crate's attributes they come from.

use proc_macro2::Span;
use syn::{Expr, LitStr};

#[derive(Default)]
pub(crate) struct Constraints {
    pub min: Option<Given<Expr>>,
    pub max: Option<Given<Expr>>,
    pub min_len: Option<Given<Expr>>,
    pub max_len: Option<Given<Expr>>,
    pub patterns: Vec<Given<Pattern>>,
    pub format: Option<Given<String>>,
    pub items: Option<Box<Constraints>>,
    pub required: bool,
    pub one_or_many: Option<Span>,
    pub empty_as_none: Option<Span>,
    pub none_if: Option<NoneIf>,
}

/// An attribute's value.
#[derive(Clone)]
pub(crate) struct Given<T> {
    pub value: T,
    /// Where riffer's key stands on the value itself, which then has to suit it. Another crate's key, or a struct's
    /// `none_if`, just has no effect on a value that it does not suit.
    pub own: Option<Span>,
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
