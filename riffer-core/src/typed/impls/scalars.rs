//! Booleans, integers, floats, and the types that are written as a string.

use std::borrow::Cow;
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::ToolParams;
use crate::error::{Problem, Relation, Unit};
use crate::first_pass::{self, Source};
use crate::json::{JsonSource, rounds_twice};
use crate::read::{
    Context, Outcome, read_boolean, read_double, read_integer, read_single, read_str,
};
use crate::shape::{IntegerRange, Rules, Shape};

#[diagnostic::do_not_recommend]
impl ToolParams for bool {
    const __SHAPE: &'static Shape = &Shape::Boolean;

    #[inline]
    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_boolean(source, at)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, _: Option<&Rules>) -> Option<Self> {
        source.boolean()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        const _: () = {
            const ALL: IntegerRange =
                IntegerRange { min: <$integer>::MIN as i128, max: <$integer>::MAX as u128, nonzero: false };
            const NONZERO: IntegerRange =
                IntegerRange { min: NonZero::<$integer>::MIN.get() as i128, nonzero: true, ..ALL };

            #[diagnostic::do_not_recommend]
            impl ToolParams for $integer {
                const __SHAPE: &'static Shape = &Shape::Integer(ALL);

                #[inline]
                fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                    read_integer(source, at, &ALL)
                }

                #[inline]
                fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                    first_pass::integer(source, rules)
                }
            }

            #[diagnostic::do_not_recommend]
            impl ToolParams for NonZero<$integer> {
                const __SHAPE: &'static Shape = &Shape::Integer(NONZERO);

                #[inline]
                fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                    Self::new(read_integer(source, at, &NONZERO)?).ok_or_else(|| at.report(|| Problem::Zero))
                }

                #[inline]
                fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                    Self::new(first_pass::integer(source, rules)?)
                }
            }
        };
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[diagnostic::do_not_recommend]
impl ToolParams for f64 {
    const __SHAPE: &'static Shape = &Shape::Float;

    #[inline]
    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_double(source, at)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        first_pass::float(source, rules)
    }
}

#[diagnostic::do_not_recommend]
impl ToolParams for f32 {
    const __SHAPE: &'static Shape = &Shape::Float;

    #[inline]
    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        read_single(source, at)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        // Text to `f64` to `f32` rounds twice. Where that could differ from rounding once, the full reader takes over.
        let double = first_pass::float(source, rules).filter(|double| !rounds_twice(*double))?;
        Some(double as f32).filter(|single| single.is_finite())
    }
}

macro_rules! texts {
    ($($text:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl ToolParams for $text {
            const __SHAPE: &'static Shape = &Shape::Text;

            #[inline]
            fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                read_str(source, at).map(|text| text.to_owned().into())
            }

            #[inline(always)]
            fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                first_pass::owned_text(source, rules).map(Self::from)
            }
        }
    )*};
}

texts!(
    String,
    PathBuf,
    Box<str>,
    Arc<str>,
    Rc<str>,
    Cow<'static, str>
);

#[diagnostic::do_not_recommend]
impl ToolParams for char {
    const __SHAPE: &'static Shape = &Shape::Char;

    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        let text = read_str(source, at)?;
        text.parse().map_err(|_| {
            let found = text.chars().count();
            at.report(|| Problem::Length {
                relation: Relation::Exactly,
                limit: 1,
                unit: Unit::Character,
                found,
            })
        })
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        first_pass::text(source, rules)?.parse().ok()
    }
}
