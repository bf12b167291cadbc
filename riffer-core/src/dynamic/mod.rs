//! Tools that are known only by their JSON Schema, with the recoveries and messages of derived types.
//!
//! ```
//! use riffer_runtime::dynamic::{Call, Tool, Toolbox};
//! use riffer_runtime::{Options, Provider, serde_json::json};
//!
//! // One entry of an MCP server's `tools/list`.
//! let listed = json!({
//!     "name": "notes.delete",
//!     "inputSchema": {
//!         "type": "object",
//!         "properties": {"ids": {"type": "array", "items": {"type": "integer"}}},
//!         "required": ["ids"],
//!     },
//! });
//! let mut tools = Toolbox::new();
//! tools.add(Tool::from_mcp(&listed)?)?;
//! assert_eq!(tools.definitions(Provider::Anthropic)[0]["name"], "notes_delete");
//!
//! let call = tools.read("notes_delete", r#"{"ids": "[1, 2]"}"#, &Options::new())?;
//! assert_eq!(call.value, Call::Dynamic { name: "notes.delete".into(), arguments: json!({"ids": [1, 2]}) });
//!
//! let error = tools.read("notes_delete", r#"{"ids": "all"}"#, &Options::new()).unwrap_err();
//! assert_eq!(error.to_string(), "ids: expected array, got string");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `load` turns a schema into a `model`, which `read` follows through the same readers as a derived type.
pub(crate) mod advertised;
mod bounds;
mod load;
mod model;
mod read;
mod schema;
mod signature;
mod tool;
mod toolbox;

pub use crate::provider::Hints;
pub use schema::Schema;
pub use tool::Tool;
pub use toolbox::{Call, Toolbox};
