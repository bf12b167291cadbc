//! Types that are written as an array.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use crate::ToolParams;
use crate::error::Unit;
use crate::first_pass::{self, Source};
use crate::json::JsonSource;
use crate::read::{Context, Outcome, Stop, fill, read_fixed, read_sequence, valid_if};
use crate::shape::{Rules, Shape};

/// Reads items into a collection. Its length is taken from the collection, where a set has counted repeats once.
#[inline]
fn collect<T: ToolParams, C: ToolParams + Default>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    add: impl Fn(&mut C, T),
    len: impl Fn(&C) -> usize,
) -> Outcome<C> {
    let mut items = C::default();
    let tally = read_sequence(source, at, |_, source, at| {
        // In a stringified array, and around one mistake, most items are valid.
        let item = match at.first_pass(source, |text, rules| T::__first_pass(text, rules)) {
            Some(item) => item,
            None => T::__read(source, at)?,
        };
        add(&mut items, item);
        Ok(())
    })?;
    // A set `[1, "x"]` will have one item or two once `"x"` is mended, so neither length is an issue yet.
    let repeats = if matches!(C::__SHAPE, Shape::Set(_)) {
        tally.invalid
    } else {
        0
    };
    at.check_lengths(Unit::Item, || {
        [
            len(&items) + tally.invalid - repeats,
            len(&items) + tally.invalid,
        ]
    })?;
    valid_if(tally.invalid == 0).map(|()| items)
}

macro_rules! collections {
    ($(impl[$($generics:tt)*] $collection:ty: $shape:ident by $add:ident from $new:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ToolParams for $collection {
            const __SHAPE: &'static Shape = &Shape::$shape(&Shape::Lazy(T::__shape));

            fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                collect(source, at, |items: &mut Self, item| _ = items.$add(item), Self::len)
            }

            fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                let (open, len) = source.open_array()?;
                let mut items = ($new)(len);
                let for_items = rules.and_then(Rules::for_items);
                first_pass::items(source, open, |source| {
                    Self::$add(&mut items, T::__first_pass(source, for_items.as_ref())?);
                    Some(())
                })?;
                rules.is_none_or(|rules| rules.lengths().contains(&items.len())).then_some(items)
            }
        }
    )*};
}

collections! {
    impl[T: ToolParams] Vec<T>: List by push from Self::with_capacity;
    impl[T: ToolParams] VecDeque<T>: List by push_back from Self::with_capacity;
    impl[T: ToolParams + Ord] BTreeSet<T>: Set by insert from |_| Self::default();
    impl[T: ToolParams + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>: Set by insert from |_| Self::default();
}

#[diagnostic::do_not_recommend]
impl<T: ToolParams> ToolParams for Box<[T]> {
    const __SHAPE: &'static Shape = Vec::<T>::__SHAPE;

    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        Vec::__read(source, at).map(Vec::into_boxed_slice)
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        Vec::__first_pass(source, rules).map(Vec::into_boxed_slice)
    }
}

#[diagnostic::do_not_recommend]
impl<T: ToolParams, const N: usize> ToolParams for [T; N] {
    const __SHAPE: &'static Shape = &Shape::Array(&Shape::Lazy(T::__shape), N);

    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
        let mut slots = [const { None }; N];
        read_fixed(source, at, N, |index, source, at| {
            fill(&mut slots[index], T::__read(source, at))
        })?;
        Ok(slots.map(|slot| slot.expect("`read_fixed` succeeds only after reading every item")))
    }

    #[inline]
    fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
        let mut slots = [const { None }; N];
        first_pass::fixed(source, rules, N, |index, source| {
            T::__first_pass(source, None).map(|item| slots[index] = Some(item))
        })?;
        Some(slots.map(|slot| slot.expect("`fixed` succeeds only after reading every item")))
    }
}

macro_rules! tuples {
    ([$($index:tt $item:ident $value:ident)*]) => {};
    ([$($index:tt $item:ident $value:ident)*] $next_index:tt $next:ident $next_value:ident $($rest:tt)*) => {
        tuples!(impl $($index $item $value)* $next_index $next $next_value);
        tuples!([$($index $item $value)* $next_index $next $next_value] $($rest)*);
    };
    (impl $($index:tt $item:ident $value:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($item: ToolParams),*> ToolParams for ($($item,)*) {
            const __SHAPE: &'static Shape = &Shape::Tuple(&[$(Shape::Lazy($item::__shape)),*]);

            fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                let mut slots = ($(None::<$item>,)*);
                read_fixed(source, at, [$($index),*].len(), |index, source, at| match index {
                    $($index => fill(&mut slots.$index, $item::__read(source, at)),)*
                    _ => Ok(()),
                })?;
                let ($(Some($value),)*) = slots else { return Err(Stop::Invalid) };
                Ok(($($value,)*))
            }

            fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                let mut slots = ($(None::<$item>,)*);
                first_pass::fixed(source, rules, [$($index),*].len(), |index, source| match index {
                    $($index => $item::__first_pass(source, None).map(|item| slots.$index = Some(item)),)*
                    _ => None,
                })?;
                let ($(Some($value),)*) = slots else { return None };
                Some(($($value,)*))
            }
        }
    };
}

tuples!([] 0 A a 1 B b 2 C c 3 D d 4 E e 5 F f 6 G g 7 H h 8 I i 9 J j 10 K k 11 L l);
