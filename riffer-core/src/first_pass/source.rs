//! What the first pass asks of text and of a parsed value alike.

use crate::json::{Kind, Number, Whole};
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

pub(super) const END: usize = usize::MAX - 1;
pub(super) const GIVE_UP: usize = usize::MAX;

/// The field that has this name or alias.
#[inline(always)]
pub(super) fn find_field(key: &str, fields: &[Field]) -> usize {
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
pub(super) fn long_integer(number: Number<'_>) -> Option<i128> {
    if let Whole::Signed(integer) = number.to_whole()? {
        Some(integer)
    } else {
        None
    }
}
