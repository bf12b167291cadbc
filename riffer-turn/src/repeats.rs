//! Tells whether a server sent the same arguments again.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use crate::json::validate;

/// The same for arguments that differ only in white space and the order of their keys.
pub(crate) fn fingerprint(arguments: &str) -> String {
    let arguments = Some(arguments.trim())
        .filter(|text| !text.is_empty())
        .unwrap_or("{}");
    let Ok(mut value) = serde_json::from_str::<Value>(arguments) else {
        return arguments.into();
    };
    value.sort_all_objects();
    // A `Value` rounds long numbers.
    let mut digits: Vec<_> = arguments.chars().filter(char::is_ascii_digit).collect();
    digits.sort_unstable();
    value.to_string() + &String::from_iter(digits)
}

/// The arguments of a Chat call whose server may send them again whole, cumulatively, or after a `{}`.
#[derive(Default)]
pub(crate) struct Resent {
    /// Where the latest piece starts that began with all before it.
    start: usize,
}

impl Resent {
    pub(crate) fn add(&mut self, joined: &str, piece: &str) {
        let latest = &joined[self.start..];
        if !piece.is_empty() && (latest == "{}" || piece.starts_with(latest)) {
            self.start = joined.len();
        }
    }

    /// The one object that was meant, if the pieces joined are no JSON.
    ///
    /// `{"a":` and then `{"a":1}` may also be arguments that were cut, unless the stream `has_ended` properly.
    pub(crate) fn once<'a>(&self, joined: &'a str, has_ended: bool) -> Option<&'a str> {
        validate(joined)
            .err()
            .filter(|error| has_ended || !error.is_eof())?;
        let copies = Deserializer::from_str(&joined[self.start..]).into_iter::<&RawValue>();
        let mut copies = copies.map(|copy| copy.map(RawValue::get).ok());
        let first = copies.next()??;
        let expected = fingerprint(first);
        let are_alike = copies.all(|copy| copy.is_some_and(|copy| fingerprint(copy) == expected));
        (are_alike && first.starts_with('{')).then_some(first)
    }
}
