//! Hands a `Value` to serde, and refuses what serde would drop or round in it.

use std::any::type_name;
use std::{fmt, ptr};

use serde::de::value::SeqDeserializer;
use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, MapAccess,
    VariantAccess, Visitor,
};
use serde_json::{Error, Map, Value};

use super::document::Document;
use crate::error::{Allowed, Problem, Segment, shown_key};
use crate::json::{Number, may_be_rounded};
use crate::read::context::Context;
use crate::support::names::Names;

/// What a `Deserialize` impl or a `deserialize_with` function reads from. It is like a `&Value`.
#[derive(Clone, Copy)]
pub struct ValueDeserializer<'de, 'a> {
    document: &'de Document,
    value: &'de Value,
    at: Context<'a>,
    /// Set if this is a member of an object, and not one that its struct declares.
    owner: Option<Owner<'de, 'a>>,
}

#[derive(Clone, Copy)]
struct Owner<'de, 'a> {
    key: &'de str,
    members: &'de Map<String, Value>,
    /// The struct's fields and their aliases, if serde has told them.
    fields: &'static [&'static str],
    at: &'a Context<'a>,
}

impl<'de, 'a> ValueDeserializer<'de, 'a> {
    pub(super) fn new(document: &'de Document, at: &Context<'a>) -> Self {
        Self {
            document,
            value: &document.value,
            at: *at,
            owner: None,
        }
    }

    fn child<'b>(&'b self, step: Segment<'b>, value: &'de Value) -> ValueDeserializer<'de, 'b> {
        ValueDeserializer {
            document: self.document,
            value,
            at: self.at.child(step),
            owner: None,
        }
    }

    /// The number as it was written, if the `Value` may have lost digits of it.
    fn digits(&self) -> Option<&'de str> {
        self.document
            .digits
            .get(&ptr::from_ref(self.value))
            .map(String::as_str)
    }

    fn visit<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(items) => {
                let items = items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| self.child(Segment::Index(index), item));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            Value::Object(members) => self.value.deserialize_any(ObjectVisitor {
                object: self,
                members,
                fields,
                visitor,
            }),
            scalar => scalar.deserialize_any(visitor),
        }
    }

    /// Skips and lists, or refuses, the member that serde is about to ignore.
    fn ignore(
        &self,
        Owner {
            key,
            members,
            fields,
            at,
        }: Owner<'de, '_>,
    ) {
        let is_absent = |index: usize| members.get(fields[index]).is_none_or(Value::is_null);
        let may_skip = self.document.allows_unknown_keys
            || at.carries_no_data(key, self.value.is_null())
            || at.lets_unknown_key_by(|| Ok((0..fields.len()).any(is_absent))) == Ok(true);
        if may_skip {
            return at.list_skipped(key, self.document.allows_unknown_keys);
        }
        at.log.count(|counts| &mut counts.unknown_keys);
        let problem = || match fields.find_near(key, is_absent) {
            Some(index) => Problem::NearMiss(fields[index].into()),
            None => Problem::UnknownField(Allowed::names(fields, key)),
        };
        self.document
            .refusal
            .set(Some(at.key(&shown_key(key)).report(problem)));
    }
}

macro_rules! numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.digits() {
                Some(digits) => serde_json::Deserializer::from_str(digits).$method(visitor),
                None => self.value.$method(visitor),
            }
        }
    )*};
}

macro_rules! scalars {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.value.$method(visitor)
        }
    )*};
}

type Name = &'static str;

impl<'de> Deserializer<'de> for ValueDeserializer<'de, '_> {
    type Error = Error;

    numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 deserialize_f32
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 deserialize_f64
    }

    scalars! {
        deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
        deserialize_unit deserialize_identifier
    }

    serde::forward_to_deserialize_any! { seq tuple tuple_struct map unit_struct }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let is_rounded = match self.digits() {
            Some(digits) => Number::Written(digits).to_stored().is_err(),
            None => self.document.was_parsed && self.value.as_number().is_some_and(may_be_rounded),
        };
        if is_rounded {
            self.document
                .refusal
                .set(Some(self.at.report(|| Problem::Rounded)));
        }
        self.visit(&[], visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        // serde_json's own types, such as `RawValue`, ask under names that only it knows.
        if name.starts_with('$') {
            self.value.deserialize_newtype_struct(name, visitor)
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: Name,
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit(fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: Name,
        variants: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self
            .value
            .as_object()
            .filter(|members| members.len() == 1)
            .and_then(|members| members.iter().next())
        {
            Some((key, value)) => {
                visitor.visit_enum(Variant(key, self.child(Segment::Key(key), value)))
            }
            None => self.value.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Some(owner) = self.owner {
            self.ignore(owner);
        }
        visitor.visit_unit()
    }
}

impl<'de> IntoDeserializer<'de, Error> for ValueDeserializer<'de, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Takes an object's keys from serde_json, which also reads `"1"` as a number there, and its values from here.
struct ObjectVisitor<'de, 'a, V> {
    object: ValueDeserializer<'de, 'a>,
    members: &'de Map<String, Value>,
    fields: &'static [Name],
    visitor: V,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for ObjectVisitor<'de, '_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<V::Value, A::Error> {
        let Self {
            object,
            members,
            fields,
            visitor,
        } = self;
        visitor.visit_map(Members {
            object,
            members,
            fields,
            keys,
            rest: members.iter(),
            current: None,
        })
    }
}

struct Members<'de, 'a, A> {
    object: ValueDeserializer<'de, 'a>,
    members: &'de Map<String, Value>,
    fields: &'static [Name],
    keys: A,
    rest: serde_json::map::Iter<'de>,
    current: Option<(&'de String, &'de Value)>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Members<'de, '_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.current = self.rest.next();
        self.keys.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let (key, value) = self
            .current
            .take()
            .ok_or_else(|| de::Error::custom("a value was asked for before its key"))?;
        let Self {
            ref object,
            members,
            fields,
            ..
        } = *self;
        if value.is_null() {
            object
                .document
                .type_of_null
                .set(Some(type_name::<S::Value>()));
        }
        let owner = (!fields.contains(&key.as_str())).then_some(Owner {
            key,
            members,
            fields,
            at: &object.at,
        });
        seed.deserialize(ValueDeserializer {
            owner,
            ..object.child(Segment::Key(key), value)
        })
        .map_err(A::Error::custom)
    }
}

/// `{"Name": payload}`.
struct Variant<'de, 'a>(&'de str, ValueDeserializer<'de, 'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'de, 'a> {
    type Error = Error;
    type Variant = ValueDeserializer<'de, 'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), Error> {
        Ok((
            seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?,
            self.1,
        ))
    }
}

impl<'de> VariantAccess<'de> for ValueDeserializer<'de, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        de::Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.visit(&[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit(fields, visitor)
    }
}
