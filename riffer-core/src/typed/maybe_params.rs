//! Lets an unsupported type be reported once.
//!
//! An incremental build reports an unmet bound once for each item that has it. So only the function that reads a field
//! asks for `<T as ToolParams>`. All other generated items ask `MaybeParams<T>`, which falls back on [`Unsupported`]. Nothing
//! of that trait ever runs, since that one function does not compile.

#![expect(missing_docs, reason = "the items are those of `ToolParams`")]

use std::marker::PhantomData;

use super::ToolParams;
use crate::first_pass::Source;
use crate::json::JsonSource;
use crate::read::{Context, Drive, Outcome, Stop};
use crate::shape::{Rules, Shape};

/// Has the hidden items of `ToolParams`, whatever `T` is.
pub struct MaybeParams<T>(PhantomData<T>);

#[expect(
    non_upper_case_globals,
    reason = "these stand in for functions, without a call of their own"
)]
impl<T: ToolParams> MaybeParams<T> {
    pub const IS_SUPPORTED: bool = true;
    pub const __SHAPE: &'static Shape = T::__SHAPE;
    pub const __shape: fn() -> &'static Shape = T::__shape;
    pub const __read: fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T> = T::__read;
    pub const __is_optional: fn() -> bool = T::__is_optional;
    pub const __collect: fn(&Context<'_>, &mut Drive<'_>) -> Outcome<T> = T::__collect;

    #[inline]
    pub fn __absent() -> Option<T> {
        T::__absent()
    }

    #[inline]
    pub fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<T> {
        T::__first_pass(source, rules)
    }

    /// The same into a field's slot. It says whether to go on.
    #[inline]
    pub fn __first_pass_into(
        slot: &mut Option<T>,
        source: &mut impl Source,
        rules: Option<&Rules>,
    ) -> bool {
        let Some(value) = T::__first_pass(source, rules) else {
            return false;
        };
        *slot = Some(value);
        true
    }
}

/// The same for a type without `ToolParams`.
#[expect(non_upper_case_globals, reason = "as above")]
pub trait Unsupported<T> {
    const IS_SUPPORTED: bool = false;
    const __SHAPE: &'static Shape = &Shape::Any;
    const __shape: fn() -> &'static Shape = || &Shape::Any;
    const __read: fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T> = |_, _| Err(Stop::Invalid);
    const __absent: fn() -> Option<T> = || None;
    const __is_optional: fn() -> bool = || false;
    const __collect: fn(&Context<'_>, &mut Drive<'_>) -> Outcome<T> = |_, _| Err(Stop::Invalid);

    fn __first_pass(_: &mut impl Source, _: Option<&Rules>) -> Option<T> {
        None
    }

    fn __first_pass_into(_: &mut Option<T>, _: &mut impl Source, _: Option<&Rules>) -> bool {
        false
    }
}

impl<T> Unsupported<T> for MaybeParams<T> {}
