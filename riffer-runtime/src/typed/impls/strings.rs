//! Types that are written as a string.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::ToolParams;
use crate::error::{Problem, Relation, Unit};
use crate::json::Source;
use crate::read::{Context, Outcome, read_str};
use crate::shape::Shape;

macro_rules! texts {
    ($($text:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl ToolParams for $text {
            const __SHAPE: &'static Shape = &Shape::Text;

            #[inline]
            fn __read(source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self> {
                read_str(source, at).map(Self::from)
            }
        }
    )*};
}

texts!(String, PathBuf, Box<str>, Arc<str>, Rc<str>);

#[diagnostic::do_not_recommend]
impl ToolParams for Cow<'static, str> {
    const __SHAPE: &'static Shape = &Shape::Text;

    fn __read(source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self> {
        String::__read(source, at).map(Self::Owned)
    }
}

#[diagnostic::do_not_recommend]
impl ToolParams for char {
    const __SHAPE: &'static Shape = &Shape::Char;

    fn __read(source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self> {
        let text = read_str(source, at)?;
        text.parse().map_err(|_| {
            let found = text.chars().count();
            at.report(|| Problem::Length { relation: Relation::Exactly, limit: 1, unit: Unit::Character, found })
        })
    }
}

/// Types read by `FromStr`. Their own errors may quote the input, so they are replaced.
macro_rules! formatted {
    ($($feature:literal: $type:ty, $format:literal, $expected:expr;)*) => {$(
        #[cfg(feature = $feature)]
        #[diagnostic::do_not_recommend]
        impl ToolParams for $type {
            const __SHAPE: &'static Shape = &Shape::Formatted($format);

            fn __read(source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self> {
                let problem = || Problem::Custom(format!("expected {}", $expected));
                read_str(source, at)?.parse().map_err(|_| at.report(problem))
            }
        }
    )*};
}

#[cfg(feature = "chrono")]
const DATE_TIME: &str = "a date and time with an offset, as YYYY-MM-DDThh:mm:ssZ";

formatted! {
    "uuid": uuid::Uuid, "uuid", "a UUID";
    "url": url::Url, "uri", "an absolute URL";
    "chrono": chrono::DateTime<chrono::Utc>, "date-time", DATE_TIME;
    "chrono": chrono::DateTime<chrono::FixedOffset>, "date-time", DATE_TIME;
    "chrono": chrono::NaiveDate, "date", "a date, as YYYY-MM-DD";
    "chrono": chrono::NaiveTime, "partial-time", "a time without an offset, as hh:mm:ss";
    "chrono": chrono::NaiveDateTime, "partial-date-time", "a date and time without an offset, as YYYY-MM-DDThh:mm:ss";
}
