//! Writes strict schemas for the checks in `sdk/`, which hold them to the providers' own SDKs.

#[path = "support/tools.rs"]
mod tools;

use std::path::Path;

use riffer_runtime::{Provider, SchemaError, ToolParams};
use serde_json::json;

#[test]
fn every_type_that_a_mode_can_express_has_a_strict_schema() {
    let all: [fn(Provider) -> Result<_, SchemaError>; 5] = [
        tools::Note::strict_schema,
        tools::Step::strict_schema,
        tools::Action::strict_schema,
        tools::Outline::strict_schema,
        tools::Loose::strict_schema,
    ];
    let [openai, anthropic] = [Provider::OpenAiChat, Provider::Anthropic].map(|provider| {
        all.iter()
            .filter_map(|strict_schema| strict_schema(provider).ok())
            .collect::<Vec<_>>()
    });
    assert_eq!((openai.len(), anthropic.len()), (4, 3));
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("strict-schemas.json");
    std::fs::write(
        file,
        json!({"openai": openai, "anthropic": anthropic}).to_string(),
    )
    .unwrap();
}
