//! Maps with string keys.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::ToolParams;
use crate::json::Source;
use crate::read::{Context, Drive, Outcome, read_map};
use crate::shape::Shape;

/// A string type that a map can be keyed by.
pub trait MapKey: AsRef<str> {
    fn from_key(key: &str) -> Self;
}

macro_rules! keys {
    ($($key:ty),*) => {$(
        impl MapKey for $key {
            fn from_key(key: &str) -> Self {
                key.into()
            }
        }
    )*};
}

keys!(String, Box<str>, Arc<str>, Rc<str>);

impl MapKey for Cow<'static, str> {
    fn from_key(key: &str) -> Self {
        Self::Owned(key.into())
    }
}

macro_rules! maps {
    ($(impl[$($generics:tt)*] $map:ty: $key:ty => $value:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ToolParams for $map {
            const __SHAPE: &'static Shape = &Shape::Map(&Shape::Lazy(<$value>::__shape));

            fn __read(source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self> {
                Self::__collect(at, &mut |entry| read_map(source, at, entry))
            }

            fn __collect(_: &Context<'_>, drive: &mut Drive<'_>) -> Outcome<Self> {
                let mut map = Self::default();
                drive(&mut |_, source, at| {
                    let key = <$key>::from_key(source.key()?);
                    let at = at.key(key.as_ref());
                    if map.contains_key(&key) {
                        return at.duplicate(source);
                    }
                    let value = <$value>::__read(source, &at)?;
                    at.note_repairs(source);
                    map.insert(key, value);
                    Ok(())
                })?;
                Ok(map)
            }
        }
    )*};
}

maps! {
    impl[K: MapKey + Ord, V: ToolParams] BTreeMap<K, V>: K => V;
    impl[K: MapKey + Eq + Hash, V: ToolParams, S: BuildHasher + Default] HashMap<K, V, S>: K => V;
    impl[] Map<String, Value>: String => Value;
}
