//! genai, which lays out each provider's definition itself.

use genai::chat::{StopReason, Tool, ToolCall};
use riffer_runtime::{Error, Input, ToolSet};
use serde_json::Value;

use crate::Call;

pub fn tools() -> Vec<Tool> {
    let convert = |tool: &riffer_runtime::Tool| {
        Tool::new(tool.name())
            .with_description(tool.description())
            .with_schema(tool.schema())
            .with_strict(false)
    };
    Call::tools().iter().map(convert).collect()
}

pub fn read(stop_reason: Option<&StopReason>, call: &ToolCall) -> Result<Call, Error> {
    let is_finished = matches!(
        stop_reason,
        Some(StopReason::Completed(_) | StopReason::ToolCall(_) | StopReason::StopSequence(_))
    );
    let input = match &call.fn_arguments {
        _ if !is_finished => Input::Interrupted(""),
        Value::String(text) => Input::Json(text),
        value => Input::Value(value),
    };
    Call::from_call(&call.fn_name, input)
}
