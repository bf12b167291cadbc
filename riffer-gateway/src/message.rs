//! Looks into a JSON-RPC message without parsing the values in it, which would lose their repeated keys and digits.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

/// The parts of a request, notification or response that the gateway needs. Each raw value is a slice of the line.
#[derive(Deserialize)]
pub struct Message<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub id: Option<&'a RawValue>,
    pub method: Option<String>,
    #[serde(borrow, default, deserialize_with = "object")]
    pub params: Params<'a>,
    #[serde(borrow)]
    pub result: Option<&'a RawValue>,
}

/// Those of `tools/call` and of `tools/list`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params<'a> {
    #[serde(borrow)]
    pub name: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub arguments: Option<&'a RawValue>,
    pub task: Option<IgnoredAny>,
    pub input_responses: Option<IgnoredAny>,
    pub request_state: Option<IgnoredAny>,
    pub cursor: Option<IgnoredAny>,
    #[serde(borrow, rename = "_meta")]
    meta: Option<&'a RawValue>,
}

/// What each request says of its client from MCP 2026-07-28 on, in place of a handshake.
#[derive(Deserialize, Serialize)]
pub struct ClientMeta {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    version: String,
    #[serde(
        rename = "io.modelcontextprotocol/clientCapabilities",
        skip_serializing_if = "Option::is_none"
    )]
    capabilities: Option<Box<RawValue>>,
    #[serde(
        rename = "io.modelcontextprotocol/clientInfo",
        skip_serializing_if = "Option::is_none"
    )]
    info: Option<Box<RawValue>>,
}

impl<'a> Message<'a> {
    /// `None` for a batch, and for all that is no message.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        parse_object(str::from_utf8(line).ok()?)
    }

    pub fn is(&self, method: &str) -> bool {
        self.method.as_deref() == Some(method)
    }

    /// The id of the request that this answers, if it is a response.
    pub fn answered_id(&self) -> Option<&'a RawValue> {
        self.id.filter(|_| self.method.is_none())
    }
}

impl Params<'_> {
    /// `None` under the revisions that have a handshake.
    pub fn client_meta(&self) -> Option<ClientMeta> {
        parse_object(self.meta?.get())
    }
}

/// The text of each item, if `line` is a batch.
pub fn batch(line: &[u8]) -> Option<Vec<&[u8]>> {
    let items: Vec<&RawValue> = serde_json::from_slice(line).ok()?;
    Some(items.iter().map(|item| item.get().as_bytes()).collect())
}

/// Whether `line` is a response, or a batch of them.
pub fn has_only_responses(line: &[u8]) -> bool {
    let is_response =
        |text| Message::parse(text).is_some_and(|message| message.answered_id().is_some());
    is_response(line) || batch(line).is_some_and(|items| items.into_iter().all(is_response))
}

/// An id in one spelling. A server may write it anew: `"\u0061"` comes back as `"a"`, and `1.0` as `1`.
pub fn id_key(id: &RawValue) -> String {
    match serde_json::from_str(id.get()) {
        Ok(Value::Number(number)) if number.is_f64() => {
            number.as_f64().unwrap_or_default().to_string()
        }
        Ok(value) => value.to_string(),
        Err(_) => id.get().to_owned(),
    }
}

/// `line` with other JSON in place of some values that were parsed from it, and every other byte as it was.
pub fn splice(line: &[u8], mut edits: Vec<(&RawValue, String)>) -> Vec<u8> {
    edits.sort_by_key(|(old, _)| old.get().as_ptr());
    let mut spliced = Vec::with_capacity(line.len());
    let mut copied = 0;
    for (old, new) in edits {
        let start = old.get().as_ptr().addr() - line.as_ptr().addr();
        spliced.extend_from_slice(&line[copied..start]);
        spliced.extend_from_slice(new.as_bytes());
        copied = start + old.get().len();
    }
    spliced.extend_from_slice(&line[copied..]);
    spliced
}

pub fn parse_object<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let parsed = object(&mut deserializer).ok()?;
    deserializer.end().is_ok().then_some(parsed)
}

/// Reads a struct from an object alone. Serde would also fill its fields from an array, such as a batch.
fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Object<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(map))
        }

        // Some clients write `"params": null` for none.
        fn visit_unit<E: de::Error>(self) -> Result<T, E> {
            self.visit_map(MapDeserializer::new(std::iter::empty::<((), ())>()))
        }
    }

    deserializer.deserialize_any(Object(PhantomData))
}

fn even_null<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}
