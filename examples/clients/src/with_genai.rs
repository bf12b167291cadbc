//! genai, which lays out each provider's definition itself.

use genai::chat::{Tool, ToolCall};
use riffer_runtime::{Error, ToolSet};
use serde_json::Value;

use crate::Call;

pub fn tools() -> Vec<Tool> {
    let convert = |tool: &riffer_runtime::Tool| {
        Tool::new(tool.name()).with_description(tool.description()).with_schema(tool.schema()).with_strict(false)
    };
    Call::tools().iter().map(convert).collect()
}

pub fn read(call: &ToolCall) -> Result<Call, Error> {
    match &call.fn_arguments {
        Value::String(text) => Call::from_call(&call.fn_name, text),
        value => Call::from_call(&call.fn_name, value),
    }
}
