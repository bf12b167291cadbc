//! The markers of reasoning that a server left in the text.

use riffer_runtime::reply::REASONING_MARKERS;

/// The harmony format reasons in a message of its own.
const ANALYSIS: &str = "<|channel|>analysis<|message|>";
const MESSAGE_END: &str = "<|end|>";
/// What precedes its answer.
pub(super) const FINAL_HEADERS: [&str; 2] = [
    "<|start|>assistant<|channel|>final<|message|>",
    "<|channel|>final<|message|>",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Open,
    Close,
    OpenAnalysis,
    /// It ends any message, so it is no sign of reasoning before it.
    CloseMessage,
}

/// The marker at the start of `text`, and its length. `<seed:THINK>` counts as `<think>`.
pub(super) fn marker(text: &str) -> Option<(Marker, usize)> {
    let bracket = ["</", "<", ""]
        .into_iter()
        .find(|bracket| text.starts_with(bracket))?;
    let name = &text[bracket.len()..];
    let name = name
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric())
        .strip_prefix(':')
        .unwrap_or(name);
    let mut markers = REASONING_MARKERS
        .iter()
        .flat_map(|(open, close)| [(*open, Marker::Open), (*close, Marker::Close)])
        .chain([
            (ANALYSIS, Marker::OpenAnalysis),
            (MESSAGE_END, Marker::CloseMessage),
            (FINAL_HEADERS[1], Marker::CloseMessage),
        ]);
    markers.find_map(|(written, marker)| {
        let written = written.strip_prefix(bracket)?;
        name.get(..written.len())?
            .eq_ignore_ascii_case(written)
            .then(|| (marker, text.len() - name.len() + written.len()))
    })
}

pub(super) fn has_close(text: &str) -> bool {
    // Every turn's text is searched, and a `char` at a time is slow.
    let mut starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes());
    starts.any(|start| matches!(marker(&text[start..]), Some((Marker::Close, _))))
}
