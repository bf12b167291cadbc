//! The server's tools, as its answers to `tools/list` define them.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Input, Options, Recover};
use serde_json::Value;

use crate::json::{self, Object};
use crate::log::warn;
use crate::plain::plain_schema;

/// The result of one `tools/list`.
pub struct Page<'a> {
    /// Each tool's name, and the JSON of its schema.
    tools: Vec<(String, Option<&'a str>)>,
    pub next_cursor: Option<String>,
    ttl_ms: Option<f64>,
}

/// Tools by their exact names. One `Toolbox` would not do, since it refuses `a.b` beside `a_b`.
#[derive(Clone, Default)]
pub struct Tools(BTreeMap<String, Arc<ListedTool>>);

pub struct ListedTool {
    pub name: String,
    schema: Option<String>,
    /// This tool alone, loaded at its first call.
    toolbox: OnceLock<Option<Toolbox>>,
    expires: Option<Instant>,
}

impl<'a> Page<'a> {
    pub fn parse(result: &'a str) -> Option<Self> {
        let result = Object::parse(result)?;
        let tools = json::items(result.get("tools")?)?.into_iter();
        let tools = tools
            .filter_map(Object::parse)
            .filter_map(|tool| Some((tool.read("name")?, tool.get("inputSchema"))));
        // A server in a language without optional strings ends its list with `""`.
        let next_cursor = result.read("nextCursor");
        Some(Self {
            tools: tools.collect(),
            next_cursor: next_cursor.filter(|cursor: &String| !cursor.is_empty()),
            ttl_ms: result.read("ttlMs"),
        })
    }

    /// Each schema that can be written in the plain subset, beside that form of it.
    pub fn plain_schemas(&self) -> Vec<(&'a str, String)> {
        let plain = |(name, schema): &(String, Option<&'a str>)| {
            let given = (*schema)?;
            Some((given, plain_schema(name, given)?))
        };
        self.tools.iter().filter_map(plain).collect()
    }
}

impl Tools {
    pub fn add(&mut self, page: &Page<'_>) {
        let expires = page
            .ttl_ms
            .and_then(|ttl| Instant::now().checked_add(Duration::from_millis(ttl as u64)));
        for (name, schema) in &page.tools {
            let tool = ListedTool {
                name: name.clone(),
                schema: schema.map(String::from),
                toolbox: OnceLock::new(),
                expires,
            };
            self.0.insert(name.clone(), Arc::new(tool));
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

fn load(name: &str, schema: Option<&str>) -> Result<Tool, Box<dyn Error>> {
    let schema = schema.ok_or("it has no `inputSchema`")?;
    Ok(Tool::new(name, "", &serde_json::from_str(schema)?)?)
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
