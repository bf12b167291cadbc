//! The server's tools, as its answers to `tools/list` define them.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Input, Options, Provider, Recover};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::digits;
use crate::log::warn;
use crate::message::parse_object;

/// The result of one `tools/list`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page<'a> {
    #[serde(borrow)]
    tools: Vec<&'a RawValue>,
    pub next_cursor: Option<String>,
    ttl_ms: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Definition<'a> {
    name: String,
    #[serde(borrow)]
    input_schema: Option<&'a RawValue>,
}

/// Tools by their exact names. One `Toolbox` would not do, since it refuses `a.b` beside `a_b`.
#[derive(Clone, Default)]
pub struct Tools(BTreeMap<String, Arc<ListedTool>>);

pub struct ListedTool {
    pub name: String,
    schema: Option<Box<RawValue>>,
    /// This tool alone, loaded at its first call.
    toolbox: OnceLock<Option<Toolbox>>,
    expires: Option<Instant>,
}

impl<'a> Page<'a> {
    pub fn parse(result: &'a RawValue) -> Option<Self> {
        parse_object(result.get())
    }

    /// Each schema that can be loaded and keep its numbers, beside the same in the plain subset.
    pub fn plain_schemas(&self) -> Vec<(&'a RawValue, String)> {
        let plain = |Definition { name, input_schema }| {
            let definition = load(&name, input_schema).ok()?.definition(Provider::Mcp);
            let given = input_schema?;
            Some((
                given,
                digits::write_like(&definition["inputSchema"], given.get())?,
            ))
        };
        self.definitions().filter_map(plain).collect()
    }

    fn definitions(&self) -> impl Iterator<Item = Definition<'a>> {
        self.tools
            .iter()
            .filter_map(|tool| parse_object(tool.get()))
    }
}

impl Tools {
    pub fn add(&mut self, page: &Page<'_>) {
        let expires = page
            .ttl_ms
            .and_then(|ttl| Instant::now().checked_add(Duration::from_millis(ttl as u64)));
        for Definition { name, input_schema } in page.definitions() {
            let schema = input_schema.map(RawValue::to_owned);
            self.0.insert(
                name.clone(),
                Arc::new(ListedTool {
                    name,
                    schema,
                    toolbox: OnceLock::new(),
                    expires,
                }),
            );
        }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<ListedTool>> {
        self.0.get(name)
    }

    /// The tool with this name, or else the only one that a `Toolbox` takes it for: `Grep<|channel|>` is `grep`.
    pub fn find(&self, written: &str) -> Option<&Arc<ListedTool>> {
        if let Some(tool) = self.get(written) {
            return Some(tool);
        }
        let any_arguments = Tool::new("any", "", &Value::Bool(true)).ok()?;
        let mut names = Toolbox::new();
        for name in self.0.keys() {
            let tool = any_arguments.clone().renamed(name);
            let is_left_out = names.add(tool.clone()).is_err();
            // `A_B` must not become `a.b` only because the toolbox had no room for `a_b`.
            if is_left_out
                && toolbox_of(tool).is_ok_and(|alone| meant_name(&alone, written).is_some())
            {
                return None;
            }
        }
        self.get(&meant_name(&names, written)?)
    }
}

impl ListedTool {
    /// `None` if its schema cannot be loaded.
    pub fn toolbox(&self) -> Option<&Toolbox> {
        let loaded = self.toolbox.get_or_init(|| {
            let toolbox = load(&self.name, self.schema.as_deref()).and_then(toolbox_of);
            toolbox
                .inspect_err(|error| {
                    warn(format_args!("{:?}: calls pass unread: {error}", self.name))
                })
                .ok()
        });
        loaded.as_ref()
    }

    /// Whether its page's `ttlMs` has run out. From MCP 2026-07-28 on, a server tells of a change only on request.
    pub fn has_expired(&self) -> bool {
        self.expires
            .is_some_and(|expires| expires <= Instant::now())
    }
}

fn load(name: &str, schema: Option<&RawValue>) -> Result<Tool, Box<dyn Error>> {
    let schema = schema.ok_or("it has no `inputSchema`")?;
    Ok(Tool::new(name, "", &serde_json::from_str(schema.get())?)?)
}

fn toolbox_of(tool: Tool) -> Result<Toolbox, Box<dyn Error>> {
    let mut toolbox = Toolbox::new();
    toolbox.add(tool)?;
    Ok(toolbox)
}

fn meant_name(toolbox: &Toolbox, written: &str) -> Option<String> {
    let parsed = toolbox
        .read(
            written,
            Input::Absent,
            &Options::new().recover(Recover::Lossless),
        )
        .ok()?;
    let Call::Dynamic { name, .. } = parsed.value;
    Some(name)
}
