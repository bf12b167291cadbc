//! Where in the input something is.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::text::{Quoted, cut_name};

/// The way from the root of the input to one value, such as `parts[1].id` or `env["a b"]`.
///
/// The root itself displays as `arguments`, or as `reply` for a reply. A key is cut at 64 characters, except in
/// the events of a [`Preview`](crate::stream::Preview). A path serializes as its `Display` text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Path {
    root: Root,
    steps: Vec<Step>,
}

/// One step of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Segment<'a> {
    /// A member of an object.
    Key(&'a str),
    /// An item of an array.
    Index(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    Arguments,
    Reply,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Key(Box<str>),
    Index(usize),
}

impl Path {
    /// The path of the root itself.
    pub(crate) fn new(root: Root) -> Self {
        Self {
            root,
            steps: Vec::new(),
        }
    }

    /// One step further, for a message. A long key is cut.
    pub(crate) fn join(mut self, segment: Segment<'_>) -> Self {
        self.push(match segment {
            Segment::Key(key) => Segment::Key(cut_name(key)),
            index => index,
        });
        self
    }

    /// Steps into a value. The key is kept whole, so that no two values of a preview share a path.
    pub(crate) fn push(&mut self, segment: Segment<'_>) {
        self.steps.push(match segment {
            Segment::Key(key) => Step::Key(key.into()),
            Segment::Index(index) => Step::Index(index),
        });
    }

    /// Steps out of a value, and gives its key if it had one.
    pub(crate) fn pop(&mut self) -> Option<String> {
        match self.steps.pop()? {
            Step::Key(key) => Some(key.into()),
            Step::Index(_) => None,
        }
    }

    /// Goes on along a path as `Display` writes it. What cannot be read as a path is one key.
    pub(crate) fn join_written(self, written: &str) -> Self {
        let mut path = self.clone();
        let mut rest = written;
        while !rest.is_empty() {
            match path.push_first_step(rest) {
                Some(after) => rest = after,
                None => return self.join(Segment::Key(written)),
            }
        }
        path
    }

    /// Takes `key`, `.key`, `[1]` or `["a b"]` off the text, and gives the rest.
    fn push_first_step<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let Some(inside) = text.strip_prefix('[') else {
            let text = text.strip_prefix('.').unwrap_or(text);
            let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
            self.push(Segment::Key(cut_name(key)));
            return is_bare(key).then_some(rest);
        };
        let mut values = serde_json::Deserializer::from_str(inside).into_iter();
        match values.next()?.ok()? {
            Value::String(key) => self.push(Segment::Key(cut_name(&key))),
            index => self.push(Segment::Index(index.as_u64()?.try_into().ok()?)),
        }
        inside[values.byte_offset()..].strip_prefix(']')
    }

    pub(super) fn root(&self) -> Root {
        self.root
    }

    /// The steps from the root. The root itself has none.
    pub fn segments(
        &self,
    ) -> impl DoubleEndedIterator<Item = Segment<'_>> + ExactSizeIterator + Clone {
        self.steps.iter().map(|step| match step {
            Step::Key(key) => Segment::Key(key),
            Step::Index(index) => Segment::Index(*index),
        })
    }
}

fn is_bare(key: &str) -> bool {
    !key.is_empty()
        && key
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps.is_empty() {
            return f.write_str(match self.root {
                Root::Arguments => "arguments",
                Root::Reply => "reply",
            });
        }
        // `parts[1].id`, but `env["a b"]` for a key that is not a plain word.
        self.segments()
            .enumerate()
            .try_for_each(|(depth, segment)| match segment {
                Segment::Index(index) => write!(f, "[{index}]"),
                Segment::Key(key) if !is_bare(key) => write!(f, "[{}]", Quoted(key)),
                Segment::Key(key) if depth == 0 => f.write_str(key),
                Segment::Key(key) => f.write_str(".").and_then(|()| f.write_str(key)),
            })
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Path({self})")
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
