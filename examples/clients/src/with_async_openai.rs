//! async-openai, whose types read a definition as it is.

use async_openai::types::chat::{ChatCompletionTools, FunctionCall};
use riffer_runtime::{Error, Provider, ToolSet};

use crate::Call;

pub fn tools() -> serde_json::Result<Vec<ChatCompletionTools>> {
    Call::tools().iter().map(|tool| serde_json::from_value(tool.definition(Provider::OpenAiChat))).collect()
}

pub fn read(function: &FunctionCall) -> Result<Call, Error> {
    Call::from_call(&function.name, &function.arguments)
}
