//! Types that between them use every shape, and that serde reads and writes too.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI16;

use riffer_runtime::ToolParams;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Every strict mode can express this one.
#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    /// The title.
    #[riffer(min_len = 1, max_len = 12)]
    pub title: String,
    #[riffer(max_len = 3)]
    pub parts: Vec<Part>,
    #[serde(default)]
    #[riffer(default = 1, min = 1, max = 100)]
    pub page_size: u32,
    pub mode: Option<Mode>,
    #[serde(flatten)]
    pub numbers: Numbers,
    pub steps: Vec<Step>,
    pub target: Option<Target>,
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Part {
    pub id: Id,
    #[riffer(pattern = "^[a-z]*$")]
    pub code: Option<String>,
    #[riffer(min_len = 1)]
    pub tags: Option<BTreeSet<char>>,
    pub grid: Vec<[Option<bool>; 2]>,
    pub change: Change,
    pub action: Action,
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Id(u64);

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Numbers {
    pub offset: i64,
    pub stride: Option<NonZeroI16>,
    #[riffer(min = -1, max = 0.5)]
    pub rate: f32,
    pub weight: f64,
}

/// How to write.
#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// At the end.
    Append,
    Null,
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    /// Does nothing.
    Wait,
    Say {
        text: String,
        loud: Option<bool>,
    },
    Jump(Numbers),
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub enum Change {
    Clear,
    Set(Option<u8>),
    Swap(u8, u8),
    Rename { to: String },
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(tag = "type", content = "data")]
pub enum Action {
    Stop,
    Select(Vec<u8>),
    Open { path: String },
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(untagged)]
pub enum Target {
    Line(u16),
    Lines { path: String, lines: Vec<u16> },
    File { path: String },
    Many(Vec<Mode>),
    Step(Step),
}

/// Recursive, so only OpenAI's strict mode can express it.
#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Outline {
    pub heading: String,
    /// What comes under it.
    pub sections: Vec<Outline>,
    /// What to show.
    pub filter: Filter,
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
#[serde(tag = "op")]
pub enum Filter {
    All,
    Not { inner: Box<Filter> },
    Under { outline: Option<Box<Outline>> },
}

/// No strict mode can express this one.
#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Loose {
    #[riffer(max_len = 2)]
    pub env: BTreeMap<String, Vec<u8>>,
    pub extra: Value,
    pub pair: (String, Option<i8>),
    pub nothing: Nothing,
    #[serde(flatten)]
    pub rest: BTreeMap<String, bool>,
}

#[derive(Debug, PartialEq, Deserialize, Serialize, ToolParams)]
pub struct Nothing;
