//! One tool as it is advertised to a model.

use std::fmt;

use serde_json::{Map, Value, json};

use crate::schema::{self, Provider, SchemaError};
use crate::shape::Variant;

/// The name, description and schema of one tool of a [`ToolSet`](trait@crate::ToolSet).
///
/// ```
/// use riffer_runtime::{Provider, ToolSet};
///
/// #[derive(ToolSet)]
/// enum Call {
///     /// Finds notes.
///     Search { query: String },
/// }
///
/// let definition = Call::tools()[0].definition(Provider::Anthropic);
/// assert_eq!(definition["name"], "search");
/// assert_eq!(definition["description"], "Finds notes.");
/// assert_eq!(definition["input_schema"]["required"][0], "query");
/// ```
#[derive(Clone)]
pub struct Tool {
    variant: &'static Variant,
    description: String,
}

impl Tool {
    pub(crate) fn new(variant: &'static Variant) -> Self {
        Self { variant, description: schema::variant_description(variant) }
    }

    /// The name that the model calls it by.
    pub fn name(&self) -> &'static str {
        self.variant.name
    }

    /// The doc comment of its variant, else that of its parameter type. It is empty if neither has one.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The JSON Schema of its parameters.
    pub fn schema(&self) -> Value {
        schema::plain(self.variant.shape())
    }

    /// The entry for this tool in the provider's list of tools.
    pub fn definition(&self, provider: Provider) -> Value {
        self.define(provider, self.schema(), false)
    }

    /// The same for the provider's strict mode, or an error that names the field which the mode cannot express.
    pub fn strict_definition(&self, provider: Provider) -> Result<Value, SchemaError> {
        Ok(self.define(provider, schema::strict(self.variant.shape(), provider)?, true))
    }

    fn define(&self, provider: Provider, schema: Value, strict: bool) -> Value {
        let mut tool = Map::new();
        if provider == Provider::OpenAiResponses {
            tool.insert("type".into(), "function".into());
        }
        tool.insert("name".into(), self.name().into());
        if !self.description.is_empty() {
            tool.insert("description".into(), self.description().into());
        }
        // OpenAI's Responses API turns strict mode on when the key is left out.
        let (schema_key, states_strict) = match provider {
            Provider::Mcp => ("inputSchema", false),
            Provider::OpenAiChat | Provider::OpenAiResponses => ("parameters", true),
            Provider::Anthropic => ("input_schema", strict),
            Provider::Gemini => ("parametersJsonSchema", false),
        };
        tool.insert(schema_key.into(), schema);
        if states_strict {
            tool.insert("strict".into(), strict.into());
        }
        match provider {
            Provider::OpenAiChat => json!({"type": "function", "function": tool}),
            _ => tool.into(),
        }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name())
            .field("description", &self.description)
            .finish_non_exhaustive()
    }
}
