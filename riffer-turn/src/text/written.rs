//! A call as it stands in the text.

use std::borrow::Cow;
use std::ops::Range;

use super::layout::Layout;
use crate::call::is_empty_arguments;

pub(super) struct Written<'a> {
    /// With the wrapper's markers beside it.
    pub(super) span: Range<usize>,
    pub(super) layout: &'static Layout,
    /// What holds the name, such as Kimi's `functions.search:0`.
    pub(super) label: &'a str,
    pub(super) name: &'a str,
    pub(super) arguments: Arguments<'a>,
    pub(super) standing: Standing,
}

/// What its place in the text says of a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Meant,
    /// It is whole, but shares its line with prose. Beside a call that is meant, it gets feedback.
    Misplaced,
    /// It is not read, but the turn may well be no answer.
    Doubtful,
    Mentioned,
}

/// The label that holds a call's name, and its arguments.
pub(super) type Call<'a> = (&'a str, Arguments<'a>);

pub(super) enum Arguments<'a> {
    /// For the runtime's reader to judge. It is empty if an envelope has none.
    Json(Cow<'a, str>),
    Tags(Vec<Parameter<'a>>),
    /// The call ends before its arguments do.
    Cut,
    /// The call is not in its layout, or has several readings.
    Malformed,
}

pub(super) struct Parameter<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a str,
    /// DSML's `string` attribute.
    pub(super) is_string: Option<bool>,
}

impl Arguments<'_> {
    pub(super) fn is_broken(&self) -> bool {
        matches!(self, Self::Cut | Self::Malformed)
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Json(json) => is_empty_arguments(json),
            Self::Tags(parameters) => parameters.is_empty(),
            Self::Cut | Self::Malformed => false,
        }
    }
}
