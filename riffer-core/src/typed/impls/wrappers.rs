//! `Option`, pointers, and the two types at the ends of the scale: `()` and `Value`.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use crate::ToolParams;
use crate::first_pass::{self, Source};
use crate::json::JsonSource;
use crate::read::{Context, Drive, Outcome, read_free_form, read_null, read_optional};
use crate::shape::{Rules, Shape};

#[diagnostic::do_not_recommend]
impl<T: ToolParams> ToolParams for Option<T> {
    const __SHAPE: &'static Shape = &Shape::Optional(T::__SHAPE);

    #[inline]
    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_optional(source, at, T::__SHAPE, T::__read)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        match first_pass::takes_none(source, rules)? {
            true => Some(None),
            false => T::__first_pass(source, rules).map(Some),
        }
    }

    #[inline]
    fn __absent() -> Option<Self> {
        Some(None)
    }
}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: ToolParams> ToolParams for $pointer<T> {
            const __SHAPE: &'static Shape = T::__SHAPE;

            fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                T::__read(source, at).map(Self::new)
            }

            #[inline]
            fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                T::__first_pass(source, rules).map(Self::new)
            }

            fn __absent() -> Option<Self> {
                T::__absent().map(Self::new)
            }

            fn __collect(at: &Context<'_>, drive: &mut Drive<'_>) -> Outcome<Self> {
                T::__collect(at, drive).map(Self::new)
            }
        }
    )*};
}

pointers!(Box Arc Rc);

#[diagnostic::do_not_recommend]
impl ToolParams for () {
    const __SHAPE: &'static Shape = &Shape::Null;

    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_null(source, at)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, _: Option<&Rules>) -> Option<Self> {
        source.take_null().then_some(())
    }
}

#[diagnostic::do_not_recommend]
impl ToolParams for Value {
    const __SHAPE: &'static Shape = &Shape::Any;

    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_free_form(source, at)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        if rules.is_some_and(Rules::are_advertised) {
            None
        } else {
            first_pass::free_form(source)
        }
    }
}
