//! Maps with string keys.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::ToolParams;
use crate::first_pass::Source;
use crate::json::JsonSource;
use crate::read::{Context, Drive, Outcome, read_map};
use crate::shape::{Rules, Shape};

/// A string type that a map can be keyed by.
pub trait MapKey: AsRef<str> + From<String> {}

impl MapKey for String {}
impl MapKey for Box<str> {}
impl MapKey for Arc<str> {}
impl MapKey for Rc<str> {}
impl MapKey for Cow<'static, str> {}

/// Reads entries into a map, and counts its different keys in `len`, those with an invalid value too.
fn collect<M: Default, K: MapKey, V: ToolParams>(
    drive: &mut Drive<'_>,
    len: &Cell<usize>,
    contains: impl Fn(&M, &K) -> bool,
    insert: impl Fn(&mut M, K, V) -> Option<V>,
) -> Outcome<M> {
    let mut map = M::default();
    let mut failed = BTreeSet::<String>::new();
    drive(&mut |_, source, at| {
        let key = K::from(source.key()?.to_owned());
        let at = at.key(key.as_ref());
        if contains(&map, &key) || failed.contains(key.as_ref()) {
            return at.duplicate(source);
        }
        len.update(|len| len + 1);
        let outcome = V::__read(source, &at);
        if outcome.is_err() {
            // `{"a": "x", "a": 1}` has a duplicate, although the first `a` never gets into the map.
            failed.insert(key.as_ref().into());
        }
        let value = outcome?;
        at.note_repairs(source);
        insert(&mut map, key, value);
        Ok(())
    })?;
    Ok(map)
}

macro_rules! maps {
    ($(impl[$($generics:tt)*] $map:ty => $value:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> ToolParams for $map {
            const __SHAPE: &'static Shape = &Shape::Map(&Shape::Lazy(<$value>::__shape));

            fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self> {
                let len = Cell::new(0);
                collect(&mut |entry| read_map(source, at, &len, entry), &len, Self::contains_key, Self::insert)
            }

            fn __first_pass(source: &mut impl Source, rules: Option<&Rules>) -> Option<Self> {
                let mut members = source.open_object()?;
                let mut map = Self::default();
                while let Some(key) = source.next_key(&mut members)? {
                    let key = key.to_owned().into();
                    if map.insert(key, <$value>::__first_pass(source, None)?).is_some() {
                        return None;
                    }
                }
                rules.is_none_or(|rules| rules.lengths().contains(&map.len())).then_some(map)
            }

            fn __collect(_: &Context<'_>, drive: &mut Drive<'_>) -> Outcome<Self> {
                collect(drive, &Cell::new(0), Self::contains_key, Self::insert)
            }
        }
    )*};
}

maps! {
    impl[K: MapKey + Ord, V: ToolParams] BTreeMap<K, V> => V;
    impl[K: MapKey + Eq + Hash, V: ToolParams, S: BuildHasher + Default] HashMap<K, V, S> => V;
    impl[] Map<String, Value> => Value;
}
