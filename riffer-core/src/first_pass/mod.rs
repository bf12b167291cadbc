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

mod text;
mod tree;
mod values;

pub(crate) use text::Text;
pub(crate) use tree::Tree;
pub use values::{Object, annotated, enumeration, is_left_out};
pub(crate) use values::{fixed, float, free_form, integer, items, optional, owned_text, text};

use crate::data::{Input, Options};
use crate::json::{Kind, Node, Number, Whole};
use crate::shape::Field;
use crate::support::names::same;

/// Text or a parsed value. Each method gives `None` if something else comes next, and the source is then of no more use.
pub trait Source {
    /// The progress through one array.
    type Items;
    /// The progress through one object.
    type Members;

    /// The type of the value that comes next.
    fn peek(&mut self) -> Option<Kind>;

    /// Takes `null`, if that comes next. Nothing is consumed otherwise.
    fn take_null(&mut self) -> bool;

    /// Takes `true` or `false`.
    fn boolean(&mut self) -> Option<bool>;

    /// Takes a number that is exactly an integer.
    fn integer(&mut self) -> Option<i128>;

    /// Takes any number, as the nearest float.
    fn float(&mut self) -> Option<f64>;

    /// Takes a number that serde_json can hold, unless that rounds an integer.
    fn number(&mut self) -> Option<serde_json::Number>;

    /// Takes a string, unless it may not be what was meant.
    fn string(&mut self) -> Option<&str>;

    /// Takes a string to keep.
    fn owned_string(&mut self) -> Option<String>;

    /// Opens an array, and gives its length if that is known.
    fn open_array(&mut self) -> Option<(Self::Items, usize)>;

    /// Moves to the next item, or past the end of the array.
    fn next_item(&mut self, items: &mut Self::Items) -> Option<bool>;

    /// Opens an object, or goes on in the one whose [`tag`](Self::tag) was just read.
    fn open_object(&mut self) -> Option<Self::Members>;

    /// Takes the next key, or moves past the end of the object.
    fn next_key(&mut self, members: &mut Self::Members) -> Option<Option<&str>>;

    /// Takes the next key and gives its field's number, `END` or `GIVE_UP`. The `likely` field is tried first.
    fn next_field(&mut self, members: &mut Self::Members, fields: &[Field], likely: usize)
    -> usize;

    /// The string under this key of the object that comes next. In text, it has to be the first member.
    fn tag(&mut self, key: &'static str) -> Option<&str>;
}

const END: usize = usize::MAX - 1;
const GIVE_UP: usize = usize::MAX;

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

/// The field that has this name or alias.
#[inline(always)]
fn find_field(key: &str, fields: &[Field]) -> usize {
    #[cold]
    fn by_alias(key: &str, fields: &[Field]) -> usize {
        fields
            .iter()
            .position(|field| field.aliases.contains(&key))
            .unwrap_or(GIVE_UP)
    }
    let mut index = 0;
    while index < fields.len() {
        if same(fields[index].name.as_bytes(), key.as_bytes()) {
            return index;
        }
        index += 1;
    }
    by_alias(key, fields)
}

#[cold]
fn long_integer(number: Number<'_>) -> Option<i128> {
    if let Whole::Signed(integer) = number.to_whole()? {
        Some(integer)
    } else {
        None
    }
}
