//! One tool that is known only at run time.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::{MAX_DEPTH, Schema};
use crate::json::Node;
use crate::provider::{Definition, GivenHints, Parameters, Provider};
use crate::schema::error::{Reason, SchemaError};

/// A name, a description and a [`Schema`], ready to be advertised to any provider. Cloning it is cheap.
///
/// ```
/// use riffer_runtime::dynamic::Tool;
/// use riffer_runtime::{Provider, serde_json::json};
///
/// let schema = json!({"type": "object", "properties": {"city": {"type": ["string", "null"]}}});
/// let tool = Tool::new("forecast", "Gives the weather.", &schema)?.renamed("weather.forecast");
///
/// let definition = tool.definition(Provider::OpenAiResponses);
/// assert_eq!(definition["name"], "weather_forecast");
/// assert_eq!(definition["parameters"]["properties"]["city"]["anyOf"][1], json!({"type": "null"}));
/// # Ok::<(), riffer_runtime::SchemaError>(())
/// ```
#[derive(Clone)]
pub struct Tool {
    name: String,
    schema: Schema,
    /// Its description and schema, as MCP lists them.
    given: Arc<Value>,
    is_from_mcp: bool,
}

impl Tool {
    /// Fails for an empty name, and where [`Schema::new`] does. A provider that refuses the name is given a stand-in.
    pub fn new(name: &str, description: &str, schema: &Value) -> Result<Self, SchemaError> {
        Self::load(
            name,
            schema,
            false,
            || json!({"description": description, "inputSchema": schema}),
        )
    }

    /// Takes one entry of an MCP server's `tools/list`. Its definition for [`Provider::Mcp`] is that entry, whole.
    pub fn from_mcp(definition: &Value) -> Result<Self, SchemaError> {
        let lacks = |lacks| Reason::NotATool { lacks };
        let name = definition["name"].as_str();
        let name = name.ok_or(lacks("a `name` that is a string"))?;
        let schema = definition.get("inputSchema");
        let schema = schema.ok_or(lacks("an `inputSchema`"))?;
        // Copying a value takes stack for each level, in an `outputSchema` too.
        Node::Value(definition)
            .measure(MAX_DEPTH + 1)
            .map_err(|_| Reason::TooDeep { levels: MAX_DEPTH })?;
        Self::load(name, schema, true, || definition.clone())
    }

    fn load(
        name: &str,
        schema: &Value,
        is_from_mcp: bool,
        given: impl FnOnce() -> Value,
    ) -> Result<Self, SchemaError> {
        if name.is_empty() {
            return Err(Reason::EmptyName.into());
        }
        Ok(Self {
            name: name.into(),
            schema: Schema::new(schema)?,
            given: given().into(),
            is_from_mcp,
        })
    }

    /// The same tool under another name, such as one with its server's as a prefix.
    #[must_use]
    pub fn renamed(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Its own name, which is never a stand-in.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// It is empty if none was given.
    pub fn description(&self) -> &str {
        self.given["description"].as_str().unwrap_or_default()
    }

    /// The schema that reads its arguments.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Its JSON Schema exactly as it was given, for a validator or a log. Definitions hold an adapted one.
    pub fn input_schema(&self) -> &Value {
        &self.given["inputSchema"]
    }

    /// The entry for this tool in the provider's list of tools, with its schema in the subset that providers take.
    pub fn definition(&self, provider: Provider) -> Value {
        self.advertised().plain(provider)
    }

    /// The same for the provider's strict mode, or an error that names the property which the mode cannot express.
    pub fn strict_definition(&self, provider: Provider) -> Result<Value, SchemaError> {
        self.advertised().strict(provider)
    }

    pub(super) fn advertised(&self) -> Definition<'_> {
        Definition {
            name: self.name(),
            description: self.description(),
            parameters: Parameters::Foreign(self.input_schema()),
            title: None,
            hints: GivenHints::of(&self.given),
            listed: self.is_from_mcp.then_some(&self.given),
        }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name)
            .field("schema", &self.schema)
            .finish_non_exhaustive()
    }
}
