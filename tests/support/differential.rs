//! Compares the cursor with serde_json. The property tests and a fuzz target share it.

use riffer_runtime::{IssueKind, Options, Recover, ToolParams};
use serde_json::Value;

/// Asserts that both accept the same text and decode it to the same value. The intended differences:
///
/// - a leading byte-order mark is skipped, where serde_json fails;
/// - 128 levels of nesting are allowed, where serde_json stops at 127;
/// - a number too large for an `f64` is a `range` issue, where serde_json calls it a syntax error;
/// - an integer that serde_json rounds is a `range` issue, and a key that it overwrites a `duplicate`;
/// - serde_json gives a meaning of its own to keys that start with `$serde_json::private`.
///
/// Gives whether the text was accepted.
pub fn agrees_with_serde_json(text: &str) -> bool {
    let ours = Value::from_input(
        text,
        &Options::new()
            .recover(Recover::Nothing)
            .verbatim(true)
            .max_depth(127),
    )
    .map(|parsed| parsed.value);
    let theirs = serde_json::from_str::<Value>(text.strip_prefix('\u{feff}').unwrap_or(text));
    let would_lose_data = ours.as_ref().is_err_and(|error| {
        let kind = error.issues()[0].kind();
        matches!(kind, IssueKind::Range | IssueKind::Duplicate)
    });
    if !would_lose_data && !text.contains("$serde_json::private") {
        assert_eq!(
            ours.as_ref().ok(),
            theirs.as_ref().ok(),
            "{text:?}: {ours:?}, {theirs:?}"
        );
    }
    // Skipping a value has to check it as strictly as reading it does.
    let is_json = ours.is_ok() || would_lose_data;
    let skipped = <()>::from_input(text, &Options::new().max_depth(127))
        .err()
        .is_none_or(|error| error.issues()[0].kind() == IssueKind::Type);
    assert_eq!(skipped, is_json, "{text:?}");
    ours.is_ok()
}
