//! The JSON-RPC messages in a line.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::{self, Object};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line that is one message, or a batch of them.
pub struct Messages<'a> {
    pub items: Vec<Message<'a>>,
    is_batch: bool,
}

/// A request, a notification or a response. An item of a batch that is no object is a message without members.
pub struct Message<'a> {
    /// The whole line, or one item of a batch.
    pub text: &'a [u8],
    pub members: Object<'a>,
    pub params: Object<'a>,
}

/// What goes on to the other side, for a line or for one message in it.
#[derive(PartialEq)]
pub enum Forward {
    AsItCame,
    Changed(Vec<u8>),
    Nothing,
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

impl<'a> Messages<'a> {
    /// `None` for a line that is neither an object nor an array.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(without_byte_order_mark(line)).ok()?;
        let is_batch = text.trim_start().starts_with('[');
        let items = if is_batch {
            let message = |item: &'a str| {
                Message::new(item.as_bytes(), Object::parse(item).unwrap_or_default())
            };
            json::items(text)?.into_iter().map(message).collect()
        } else {
            vec![Message::new(line, Object::parse(text)?)]
        };
        Some(Self { items, is_batch })
    }

    /// What goes on for the line, given what does for each of its messages.
    pub fn forward(&self, mut forwards: Vec<Forward>) -> Forward {
        if forwards.iter().all(|forward| *forward == Forward::AsItCame) {
            return Forward::AsItCame;
        }
        if !self.is_batch {
            return forwards.remove(0);
        }
        let kept: Vec<_> = (self.items.iter().zip(&forwards))
            .filter_map(|(message, forward)| forward.bytes(message.text))
            .collect();
        self.line_of(&kept)
            .map_or(Forward::Nothing, Forward::Changed)
    }

    /// A line of these messages, if there are any. It is a batch if this line is one.
    pub fn line_of(&self, messages: &[&[u8]]) -> Option<Vec<u8>> {
        let (start, end) = if self.is_batch {
            ("[", "]\n")
        } else {
            ("", "\n")
        };
        let line = [start.as_bytes(), &messages.join(&b','), end.as_bytes()].concat();
        (!messages.is_empty()).then_some(line)
    }
}

impl<'a> Message<'a> {
    fn new(text: &'a [u8], members: Object<'a>) -> Self {
        let params = members.get("params").and_then(Object::parse);
        Self {
            text,
            members,
            params: params.unwrap_or_default(),
        }
    }

    pub fn id(&self) -> Option<&'a str> {
        self.members.get("id")
    }

    /// A message that names two methods is both.
    pub fn is(&self, method: &str) -> bool {
        let mut written = self.members.all("method");
        written.any(|json| serde_json::from_str::<String>(json).is_ok_and(|name| name == method))
    }

    /// The id of the request that this answers, if it is a response.
    pub fn answered_id(&self) -> Option<&'a str> {
        self.id().filter(|_| !self.members.has("method"))
    }

    /// The id of the request that this cancels, if it is a cancellation.
    pub fn cancelled_id(&self) -> Option<&'a str> {
        let id = self.params.get("requestId");
        id.filter(|_| self.is("notifications/cancelled"))
    }

    /// `None` under the revisions that have a handshake.
    pub fn client_meta(&self) -> Option<ClientMeta> {
        self.params.read("_meta")
    }
}

impl Forward {
    /// The bytes to send for what came as `original`.
    pub fn bytes<'a>(&'a self, original: &'a [u8]) -> Option<&'a [u8]> {
        match self {
            Self::AsItCame => Some(original),
            Self::Changed(changed) => Some(changed),
            Self::Nothing => None,
        }
    }
}

/// A program on Windows may start its output with one.
pub fn without_byte_order_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
}

/// Whether `line` is a response, or a batch of them.
pub fn has_only_responses(line: &[u8]) -> bool {
    let is_response = |message: &Message<'_>| message.answered_id().is_some();
    Messages::parse(line).is_some_and(|messages| messages.items.iter().all(is_response))
}

/// An id in one spelling. A server may write it anew: `"\u0061"` comes back as `"a"`, and `1.0` as `1`.
pub fn id_key(id: &str) -> String {
    match serde_json::from_str(id) {
        Ok(Value::Number(number)) if number.is_f64() => {
            number.as_f64().unwrap_or_default().to_string()
        }
        Ok(value) => value.to_string(),
        Err(_) => id.to_owned(),
    }
}
