//! A schema, a line break, and a call.

#![no_main]

use riffer_runtime::dynamic::Tool;
use riffer_runtime::{IssueKind, Options, Provider, Recover};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((Ok(source), call)) = text
        .split_once('\n')
        .map(|(source, call)| (source.parse::<Value>(), call))
    else {
        return;
    };
    let Ok(tool) = Tool::new("tool", "", &source) else {
        return assert!(!source.is_object() && !source.is_boolean());
    };
    let schema = tool.schema();
    assert!(
        schema
            .unchecked()
            .iter()
            .all(|pointer| source.pointer(pointer).is_some()),
        "{schema:?}"
    );
    for provider in [
        Provider::OpenAiResponses,
        Provider::Anthropic,
        Provider::Gemini,
        Provider::Ollama,
    ] {
        let definition = tool
            .strict_definition(provider)
            .unwrap_or_else(|_| tool.definition(provider));
        assert!(definition.is_object());
    }

    let read = |text: &str, level| schema.read(text, &Options::new().recover(level));
    let valid = read(call, Recover::Nothing).ok();
    if let (Some(valid), Ok(written)) = (&valid, call.parse::<Value>()) {
        assert!(
            valid.value == written
                || !valid.ignored.is_empty()
                || call.contains("$serde_json::private"),
            "valid input was changed"
        );
    }
    for level in [Recover::Arrays, Recover::Lossless] {
        match read(call, level) {
            Ok(parsed) => {
                assert_eq!(
                    parsed.recoveries.is_empty(),
                    valid.is_some(),
                    "{level:?}: {:?}",
                    parsed.recoveries
                );
                assert!(
                    valid
                        .as_ref()
                        .is_none_or(|valid| valid.value == parsed.value)
                );
                // Leaving a `null` out can turn a key beside it into a near miss. Nothing else may be wrong.
                if let Err(error) = read(&parsed.value.to_string(), Recover::Nothing) {
                    let is_excused =
                        |kind| matches!(kind, IssueKind::UnknownField | IssueKind::Limit);
                    assert!(
                        error.issues().iter().all(|issue| is_excused(issue.kind())),
                        "{}: {error}",
                        parsed.value
                    );
                }
            }
            Err(error) => {
                assert!(
                    valid.is_none() || error.issues()[0].kind() == IssueKind::Limit,
                    "{level:?} refused valid input: {error}"
                );
                let feedback = error.feedback_with_signature();
                assert!(
                    feedback.len() < 5100 && feedback.lines().count() <= error.issues().len() + 3,
                    "{feedback}"
                );
            }
        }
    }
});
