//! How a reader hands values to the code that owns them.
//!
//! A reader knows keys and numbers, but no Rust type. So the owner holds a slot for each field, and passes in a
//! [`Fill`] that reads into the slot with a given number. For `struct Point { x: u8, y: Option<u8> }` the derive
//! writes, in effect:
//!
//! ```text
//! fn __collect(at, drive) -> Outcome<Point> {
//!     let mut x = None;
//!     let mut y = None;
//!     drive(&mut |index, source, at| match index {
//!         0 => read_into(&mut x, source, at, u8::__read),
//!         1 => read_into(&mut y, source, at, Option::<u8>::__read),
//!     })?;
//!     Ok(Point { x: x?, y: y.or_else(Option::__absent)? })
//! }
//!
//! fn __read(source, at) -> Outcome<Point> {
//!     Point::__collect(at, &mut |fill| read_record(source, at, Point::__SHAPE, fill))
//! }
//! ```
//!
//! On `{"y": 2, "x": 1}`, `read_record` calls `fill(1, ..)` and then `fill(0, ..)`.
//!
//! The [`Drive`] stands between them so that a struct can be filled from an object that another one runs over. A
//! `struct Pin { name: String, #[serde(flatten)] point: Point }` calls `Point::__collect` with a drive from
//! [`flatten`]. That reads the object once for both, and sends slot 0 to `Pin`, and 1 and 2 to `Point` as 0 and 1.

use super::{Context, Outcome};
use crate::json::JsonSource;
use crate::shape::{Flattened, Rules, Shape, Side};

/// Reads the value that comes next into the slot with this number.
pub type Fill<'a> = dyn FnMut(usize, &mut JsonSource<'_>, &Context<'_>) -> Outcome<()> + 'a;

/// Runs over an object, filling slots. It succeeds only if every required slot was filled.
pub type Drive<'a> = dyn FnMut(&mut Fill<'_>) -> Outcome<()> + 'a;

/// The slot number of a map. Its `Fill` is called before the key, in the context of the object.
pub(crate) const REST: usize = usize::MAX;

/// Reads a field's value into its slot.
#[inline]
pub fn read_into<T>(
    slot: &mut Option<T>,
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    read: fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<()> {
    fill(slot, read(source, at))
}

/// Stores a value that was read.
#[inline]
pub fn fill<T>(slot: &mut Option<T>, outcome: Outcome<T>) -> Outcome<()> {
    *slot = Some(outcome?);
    Ok(())
}

/// Extends `drive` so that it also fills a flattened field, whose slots are numbered from `position`.
///
/// `none_if` is that of the struct around it, for the fields inside that have none of their own.
pub fn flatten<'a, T>(
    drive: &'a mut Drive<'_>,
    position: usize,
    shape: &'static Shape,
    none_if: Option<&'static [&'static str]>,
    slot: &'a mut Option<T>,
    collect: impl Fn(&mut Drive<'_>) -> Outcome<T> + 'a,
) -> impl FnMut(&mut Fill<'_>) -> Outcome<()> {
    let flattened = Flattened { position, shape };
    let takes_rest = shape.takes_any_key();
    let verbatim = shape.is_verbatim();
    move |others| {
        let outcome = collect(&mut |inner| {
            let mut inner = |index, source: &mut JsonSource<'_>, at: &Context<'_>| {
                inner(
                    index,
                    source,
                    &Context {
                        verbatim: verbatim || at.verbatim,
                        ..*at
                    },
                )
            };
            drive(&mut |index, source, at| match index {
                REST if takes_rest => inner(REST, source, at),
                REST => others(REST, source, at),
                _ => match flattened.divide(index) {
                    Side::Inside(index)
                        if none_if.is_some() && !shape.record().field(index).0.has_none_if() =>
                    {
                        inner(
                            index,
                            source,
                            &Context {
                                rules: Some(&Rules {
                                    none_if,
                                    ..*at.rules()
                                }),
                                ..*at
                            },
                        )
                    }
                    Side::Inside(index) => inner(index, source, at),
                    Side::Outside(index) => others(index, source, at),
                },
            })
        });
        fill(slot, outcome)
    }
}
