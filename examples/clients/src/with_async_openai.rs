//! async-openai, whose types read a definition as it is.

use async_openai::types::chat::{ChatChoice, ChatCompletionTools, FinishReason, FunctionCall};
use riffer_runtime::{Error, Input, Provider, ToolSet};

use crate::Call;

pub fn tools() -> serde_json::Result<Vec<ChatCompletionTools>> {
    Call::tools()
        .iter()
        .map(|tool| serde_json::from_value(tool.definition(Provider::OpenAiChat)))
        .collect()
}

pub fn read(choice: &ChatChoice, function: &FunctionCall) -> Result<Call, Error> {
    let is_refused = choice
        .message
        .refusal
        .as_ref()
        .is_some_and(|refusal| !refusal.is_empty());
    let input = match choice.finish_reason {
        Some(FinishReason::Stop | FinishReason::ToolCalls) if !is_refused => {
            Input::Json(&function.arguments)
        }
        _ => Input::Interrupted(""),
    };
    Call::from_call(&function.name, input)
}
