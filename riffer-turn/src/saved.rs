//! The stored form of a turn and of a result. A change to any type in it needs a new version.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value, value};

use crate::api::Api;
use crate::call::ToolCall;
use crate::content::Part;
use crate::failure::Failure;
use crate::json::is_within;
use crate::result::ToolResult;
use crate::stop::Stop;
use crate::turn::Turn;

const VERSION: u64 = 1;
/// What serde_json reads.
const MAX_DEPTH: usize = 127;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Turn")]
struct SavedTurn {
    api: Api,
    stop: Stop,
    stop_reason: Option<String>,
    failure: Option<Failure>,
    text: String,
    reasoning: String,
    members: Map<String, Value>,
    calls: Vec<ToolCall>,
    other_calls: Vec<Value>,
    replay: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ToolResult")]
struct SavedResult {
    call: String,
    parts: Vec<Part>,
    is_error: bool,
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(
            "turn",
            SavedTurn::serialize(self, value::Serializer),
            serializer,
        )
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut turn = load("turn", SavedTurn::deserialize, deserializer)?;
        turn.refuse_unsafe_calls();
        Ok(turn)
    }
}

impl Serialize for ToolResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(
            "result",
            SavedResult::serialize(self, value::Serializer),
            serializer,
        )
    }
}

impl<'de> Deserialize<'de> for ToolResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load("result", SavedResult::deserialize, deserializer)
    }
}

fn save<S: Serializer>(
    kind: &str,
    fields: serde_json::Result<Value>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut saved = fields.map_err(ser::Error::custom)?;
    if !is_within(&saved, MAX_DEPTH) {
        return Err(ser::Error::custom(format!(
            "the {kind} is nested too deeply to be loaded again"
        )));
    }
    saved["riffer"] = kind.into();
    saved["version"] = VERSION.into();
    saved.serialize(serializer)
}

/// Looks at the kind and the version first, wherever a store has put their keys.
fn load<'de, T, D: Deserializer<'de>>(
    kind: &str,
    read: fn(Value) -> serde_json::Result<T>,
    deserializer: D,
) -> Result<T, D::Error> {
    let saved = Value::deserialize(deserializer)?;
    let loaded = if saved["riffer"] != kind {
        Err(format!("expected a saved {kind} of riffer-turn"))
    } else if saved["version"] != VERSION {
        Err(format!(
            "the saved {kind} has an unknown version; expected version {VERSION}"
        ))
    } else {
        read(saved).map_err(|error| format!("the saved {kind} is damaged: {error}"))
    };
    loaded.map_err(de::Error::custom)
}
