//! The markers of reasoning that a server left in the text. They are those that the readers of replies know.

use riffer_runtime::__private::{Marker, marker_at};

use super::layout::HARMONY_MESSAGE;

/// The marker at `start`, and its end. Of harmony's tokens, only a whole header and a message's end count.
pub(super) fn marker(text: &str, start: usize) -> Option<(Marker, usize)> {
    let (marker, end) = marker_at(text, start)?;
    let rest = match marker {
        Marker::SideChannel | Marker::FinalChannel => text[end..].strip_prefix(HARMONY_MESSAGE)?,
        Marker::Control => text[start..].strip_prefix("<|end|>")?,
        _ => &text[end..],
    };
    Some((marker, text.len() - rest.len()))
}

pub(super) fn has_close(text: &str) -> bool {
    // Every turn's text is searched, and a `char` at a time is slow.
    let mut starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes());
    starts.any(|start| matches!(marker(&text[start..], 0), Some((Marker::Close, _))))
}
