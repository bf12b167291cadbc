//! One tool as it is advertised to a model.

use std::fmt;

use serde_json::Value;

use super::tool_table::{ToolRow, ToolTable};
use crate::provider::{Definition, GivenHints, Parameters, Provider};
use crate::schema::derived;
use crate::schema::error::SchemaError;
use crate::support::names::Names;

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
    row: &'static ToolRow,
    description: String,
}

impl Tool {
    /// The tools of a set.
    pub(crate) fn all_of(set: &'static ToolTable) -> impl Iterator<Item = Self> {
        let rows = (0..set.count()).map(|index| set.tool(index).0);
        rows.map(|row| Self {
            row,
            description: derived::variant_description(&row.variant),
        })
    }

    /// The name that the model calls it by.
    pub fn name(&self) -> &'static str {
        self.row.variant.name
    }

    /// The doc comment of its variant, else that of its parameter type. It is empty if neither has one.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The JSON Schema of its parameters.
    pub fn schema(&self) -> Value {
        derived::build(self.row.variant.shape()).finish()
    }

    /// The entry for this tool in the provider's list of tools. MCP's also has its `title` and hints.
    pub fn definition(&self, provider: Provider) -> Value {
        self.advertised().plain(provider)
    }

    /// The same for the provider's strict mode, or an error that names the field which the mode cannot express.
    pub fn strict_definition(&self, provider: Provider) -> Result<Value, SchemaError> {
        self.advertised().strict(provider)
    }

    pub(crate) fn aliases(&self) -> &'static [&'static str] {
        self.row.variant.aliases
    }

    pub(crate) fn advertised(&self) -> Definition<'_> {
        let ToolRow {
            ref variant,
            title,
            read_only,
            destructive,
            idempotent,
            open_world,
        } = *self.row;
        Definition {
            name: variant.name,
            description: &self.description,
            parameters: Parameters::Derived(variant.shape()),
            title,
            hints: GivenHints([read_only, destructive, idempotent, open_world]),
            listed: None,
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
