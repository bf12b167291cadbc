//! The value so far: built from tokens, reported in events, and serialized with its open parts.

use std::mem::take;
use std::ops::ControlFlow;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::error::{Path, Root, Segment};
use crate::json::{Piece, Unheld};

/// After `{"a": [1, "b`, `open` is `{}` and `[1]`, `path` is `a[1]`, and `decoded` is `b`.
pub(super) struct Draft {
    /// The arrays and objects that have not ended, the outermost first, with their complete entries.
    open: Vec<Container>,
    path: Path,
    /// The key or string that has not ended. The scanner adds to it.
    pub(super) decoded: String,
    /// How much of `decoded` has been shown, if it is a string value.
    shown: Option<usize>,
    /// `null` until the root is complete.
    root: Value,
}

enum Container {
    Array(Vec<Value>),
    Object(Map<String, Value>),
}

impl Draft {
    pub(super) fn new() -> Self {
        let path = Path::new(Root::Arguments);
        Self {
            open: Vec::new(),
            path,
            decoded: String::new(),
            shown: None,
            root: Value::Null,
        }
    }

    /// Breaks at what cannot be shown: a number too large for a `Value`, or a key that would replace an earlier one.
    #[inline]
    pub(super) fn add(
        &mut self,
        token: Piece<'_>,
        on: &mut dyn FnMut(Event<'_>),
    ) -> ControlFlow<()> {
        match token {
            Piece::Null => self.scalar(Value::Null, on),
            Piece::Boolean(value) => self.scalar(value.into(), on),
            Piece::Number(number) => match number.to_stored() {
                Ok(number) | Err(Unheld::Rounded(number)) => self.scalar(number.into(), on),
                Err(Unheld::TooLarge) => return ControlFlow::Break(()),
            },
            Piece::OpenString => {
                self.begin();
                self.shown = Some(0);
            }
            Piece::Text { closed } => self.text(closed, on),
            Piece::OpenArray => self.nest(Container::Array(Vec::new())),
            Piece::OpenObject => self.nest(Container::Object(Map::new())),
            // In `{"a": 1, "a": 2}` the second key would replace a value that has been shown, so the events stop there.
            Piece::Key => match self.open.last() {
                Some(Container::Object(members)) if !members.contains_key(&self.decoded) => {
                    self.path.push(Segment::Key(&self.decoded));
                    self.decoded.clear();
                }
                _ => return ControlFlow::Break(()),
            },
            Piece::Close => {
                if let Some(container) = self.open.pop() {
                    self.finish(container.into(), on);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Steps into the next item. A member has been stepped into at its key.
    fn begin(&mut self) {
        if let Some(Container::Array(items)) = self.open.last() {
            self.path.push(Segment::Index(items.len()));
        }
    }

    fn nest(&mut self, container: Container) {
        self.begin();
        self.open.push(container);
    }

    fn scalar(&mut self, value: Value, on: &mut dyn FnMut(Event<'_>)) {
        self.begin();
        self.finish(value, on);
    }

    /// Shows what is new in the open string.
    #[inline]
    pub(super) fn text(&mut self, closed: bool, on: &mut dyn FnMut(Event<'_>)) {
        let text = &self.decoded[self.shown.unwrap_or(0)..];
        self.shown = Some(self.decoded.len());
        if !text.is_empty() {
            on(Event::Text {
                path: &self.path,
                text,
            });
        }
        if closed {
            self.shown = None;
            let value = take(&mut self.decoded).into();
            self.finish(value, on);
        }
    }

    fn finish(&mut self, value: Value, on: &mut dyn FnMut(Event<'_>)) {
        on(Event::Done {
            path: &self.path,
            value: &value,
        });
        let key = self.path.pop();
        match self.open.last_mut() {
            Some(Container::Array(items)) => items.push(value),
            Some(Container::Object(members)) => {
                drop(members.insert(key.unwrap_or_default(), value))
            }
            None => self.root = value,
        }
    }
}

impl From<Container> for Value {
    fn from(container: Container) -> Self {
        match container {
            Container::Array(items) => Self::Array(items),
            Container::Object(members) => Self::Object(members),
        }
    }
}

/// A `Value` drops itself by recursion, which a raised depth limit would let overflow the stack.
impl Drop for Draft {
    fn drop(&mut self) {
        let mut pending = vec![take(&mut self.root)];
        while let Some(container) = self.open.pop() {
            pending.push(container.into());
        }
        while let Some(value) = pending.pop() {
            match value {
                Value::Array(items) => {
                    for item in items {
                        keep_nested(item, &mut pending);
                    }
                }
                Value::Object(members) => {
                    for (_, member) in members {
                        keep_nested(member, &mut pending);
                    }
                }
                _ => {}
            }
        }
    }
}

fn keep_nested(value: Value, pending: &mut Vec<Value>) {
    if value.is_array() || value.is_object() {
        pending.push(value);
    }
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Unfinished {
            draft: self,
            depth: 0,
        }
        .serialize(serializer)
    }
}

/// The open container at one depth, or the open string inside the last of them.
struct Unfinished<'a> {
    draft: &'a Draft,
    depth: usize,
}

impl Serialize for Unfinished<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { draft, depth } = *self;
        let in_string = draft.shown.is_some();
        // `{"a": [1, "b` serializes as `{"a": [1, "b"]}`: each open container gets the next as its last entry.
        let inner = (depth + 1 < draft.open.len() || in_string).then_some(Self {
            draft,
            depth: depth + 1,
        });
        match draft.open.get(depth) {
            None if in_string => serializer.serialize_str(&draft.decoded),
            None => draft.root.serialize(serializer),
            Some(Container::Array(items)) => {
                let mut array =
                    serializer.serialize_seq(Some(items.len() + usize::from(inner.is_some())))?;
                items
                    .iter()
                    .try_for_each(|item| array.serialize_element(item))?;
                if let Some(inner) = inner {
                    array.serialize_element(&inner)?;
                }
                array.end()
            }
            Some(Container::Object(members)) => {
                let mut object =
                    serializer.serialize_map(Some(members.len() + usize::from(inner.is_some())))?;
                members
                    .iter()
                    .try_for_each(|(key, value)| object.serialize_entry(key, value))?;
                if let (Some(inner), Some(Segment::Key(key))) =
                    (inner, draft.path.segments().nth(depth))
                {
                    object.serialize_entry(key, &inner)?;
                }
                object.end()
            }
        }
    }
}

/// Something that has become certain about the text so far. It is for display, and has not been validated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More of a string value. The pieces of one string add up to it.
    Text {
        /// Where the string is.
        path: &'a Path,
        /// The new characters, decoded. There is at least one.
        text: &'a str,
    },
    /// A value is complete. Inner values come before the array or object that holds them.
    Done {
        /// Where the value is.
        path: &'a Path,
        /// All of the value.
        value: &'a Value,
    },
}
