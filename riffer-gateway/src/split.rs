//! Cuts a call's arguments out of its line without parsing them.
//!
//! Finding their end with serde_json takes up to half as long as reading them does. Most calls are valid, and for those
//! the reading shows that the arguments are JSON, so matching braces is enough.

use std::sync::LazyLock;

use memchr::memchr3_iter;
use memchr::memmem::Finder;

use crate::message::Message;

const KEY: &str = r#""arguments":"#;
static KEY_FINDER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(KEY));

pub struct SplitLine<'a> {
    /// The line with `{}` in place of the arguments.
    pub envelope: Vec<u8>,
    pub arguments: &'a str,
    start: usize,
}

impl<'a> SplitLine<'a> {
    /// Takes the object after the first `"arguments":` for the arguments.
    pub fn new(line: &'a [u8]) -> Option<Self> {
        let value = line[KEY_FINDER.find(line)? + KEY.len()..].trim_ascii_start();
        let start = line.len() - value.len();
        let (arguments, rest) = value.split_at(object_length(value)?);
        let envelope = [&line[..start], b"{}", rest].concat();
        Some(Self {
            envelope,
            arguments: str::from_utf8(arguments).ok()?,
            start,
        })
    }

    /// `None` if the object was something else, such as `_meta.arguments`.
    pub fn message(&self) -> Option<Message<'_>> {
        let message = Message::parse(&self.envelope)?;
        let is_in_place =
            message.params.arguments?.get().as_ptr() == self.envelope[self.start..].as_ptr();
        is_in_place.then_some(message)
    }
}

/// The length of the object that `json` starts with.
fn object_length(json: &[u8]) -> Option<usize> {
    if !json.starts_with(b"{") {
        return None;
    }
    let is_escaped = |index: usize| {
        json[..index]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count()
            % 2
            == 1
    };
    let mut depth = 0_usize;
    let mut in_string = false;
    for index in memchr3_iter(b'"', b'{', b'}', json) {
        match json[index] {
            b'"' if !is_escaped(index) => in_string = !in_string,
            _ if in_string => {}
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(index + 1),
            b'}' => depth -= 1,
            _ => return None,
        }
    }
    None
}
