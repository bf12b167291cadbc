//! Reads a valid call with no context, path or log, and gives up at anything else.
//!
//! The full reader then starts again, so this pass decides nothing. It only has to agree with that reader on what it
//! accepts. For `struct Point { x: u8, y: Option<u8> }` the derive writes, in effect:
//!
//! ```text
//! fn __first_pass(source: &mut impl Source, rules) -> Option<Point> {
//!     let mut x = None;
//!     let mut y = None;
//!     let mut object = Object::open(source, Point::__SHAPE)?;
//!     while match object.next(source) {
//!         0 => fill(&mut x, u8::__first_pass(source, None)),
//!         1 => fill(&mut y, Option::<u8>::__first_pass(source, None)),
//!         _ => false,
//!     } {}
//!     object.has_ended().then(|| Point { x: x?, y: y.or_else(Option::__absent)? })
//! }
//! ```
//!
//! It gives up before a check, a conversion or a foreign `Deserialize`, so that none of them runs twice.

mod source;
mod text;
mod tree;
mod values;

pub use source::Source;
pub(crate) use text::Text;
pub(crate) use tree::Tree;
pub use values::{Object, annotated, enumeration, is_left_out};
pub(crate) use values::{fixed, float, free_form, integer, items, owned_text, takes_none, text};

use crate::input::Input;
use crate::json::Node;
use crate::options::Options;

/// The value of a call that is valid as it stands. The two functions are one reader, for each kind of source.
#[inline(always)]
pub(crate) fn read<T>(
    input: Input<'_>,
    options: &Options,
    from_text: impl FnOnce(&mut Text<'_>) -> Option<T>,
    from_tree: impl FnOnce(&mut Tree<'_>) -> Option<T>,
) -> Option<T> {
    let node = match input {
        _ if !options.has_first_pass => return None,
        Input::Json(text) | Input::Interrupted(text) => return read_text(text, options, from_text),
        Input::Value(value) => Node::Value(value),
        Input::Object(members) => Node::Object(members),
        Input::Reply(_) | Input::Absent => return None,
    };
    from_tree(&mut Tree::new(node, options.max_depth))
}

#[inline(always)]
pub(crate) fn read_text<T>(
    text: &str,
    options: &Options,
    read: impl FnOnce(&mut Text<'_>) -> Option<T>,
) -> Option<T> {
    if text.len() > options.max_bytes {
        return None;
    }
    let mut source = Text::new(text, 0, options.max_depth);
    let value = read(&mut source);
    if source.is_at_end() { value } else { None }
}
