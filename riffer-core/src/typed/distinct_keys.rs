//! Reads a `Value` from any deserializer, and notices the repeated key that `Value` itself would overwrite.

use std::cell::OnceCell;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde_json::{Map, Value};

use crate::error::{Path, Root, Segment};

/// The value, or the path of the first key that it has twice.
pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<Value, Path>, D::Error> {
    let repeated = OnceCell::new();
    let value = Seed {
        path: &|| Path::new(Root::Arguments),
        repeated: &repeated,
    }
    .deserialize(deserializer)?;
    Ok(repeated.into_inner().map_or(Ok(value), Err))
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    path: &'a dyn Fn() -> Path,
    repeated: &'a OnceCell<Path>,
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E: Error>(self, scalar: $type) -> Result<Value, E> {
            Value::deserialize(scalar.into_deserializer())
        }
    )*};
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any valid JSON value")
    }

    scalars! {
        visit_bool(bool) visit_i64(i64) visit_i128(i128) visit_u64(u64) visit_u128(u128) visit_f64(f64)
        visit_str(&str) visit_string(String)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(Seed {
            path: &|| (self.path)().join(Segment::Index(items.len())),
            ..self
        })? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            let path = &|| (self.path)().join(Segment::Key(&key));
            if members.contains_key(&key) {
                self.repeated.get_or_init(path);
            }
            let value = access.next_value_seed(Seed { path, ..self })?;
            // Under `arbitrary_precision`, serde_json passes a number on as an object that only it understands.
            if key == "$serde_json::private::Number" && members.is_empty() {
                return Value::deserialize(Value::from_iter([(key, value)]))
                    .map_err(A::Error::custom);
            }
            members.insert(key, value);
        }
        Ok(Value::Object(members))
    }
}
