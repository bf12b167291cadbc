//! Reads the calls that stand together at a marker: those of one wrapper, or of one line.

use super::cursor::Cursor;
use super::layout::{Body, LAYOUTS, Layout, Pair};
use super::markdown::is_space;
use super::written::{Arguments, Call, Standing, Written};
use super::{gemma_call, json_call, tag_call};

/// None, if no call starts here. A marker with nothing readable after it is a bad call only if it `stands_apart`.
pub(super) fn read(text: &str, start: usize, stands_apart: bool) -> Vec<Written<'_>> {
    let mut calls = read_one(text, start, stands_apart);
    while let Some(last) = calls.last() {
        let layout = last.layout;
        let rest = &text[last.span.end..];
        let is_in_wrapper = !layout.wrappers.is_empty()
            && [layout.call.1, "/>"]
                .iter()
                .any(|end| text[last.span.clone()].ends_with(end))
            && rest.trim_start().starts_with(layout.call.0);
        let rest = rest.trim_start_matches(|c| is_space(c) || (is_in_wrapper && c == '\n'));
        let mut more = read_one(text, text.len() - rest.len(), stands_apart);
        if more.is_empty() {
            break;
        }
        calls.append(&mut more);
    }
    calls
}

/// One call, or Mistral's array of them, in whichever layout takes it.
fn read_one(text: &str, start: usize, stands_apart: bool) -> Vec<Written<'_>> {
    let mut opened = None;
    for layout in LAYOUTS {
        let opens = |pair: &&Pair| !pair.0.is_empty() && text[start..].starts_with(pair.0);
        let Some(&pair) = layout.pairs().find(opens) else {
            continue;
        };
        let mut cursor = Cursor {
            text,
            offset: start + pair.0.len(),
        };
        // Harmony's markers open its other messages too.
        if !matches!(layout.body, Body::Harmony) {
            opened.get_or_insert((cursor, layout, pair));
        }
        // `it writes <tool_call>` names the marker.
        if !stands_apart && matches!(cursor.rest().trim_start(), "" | ".") {
            return Vec::new();
        }
        if matches!(layout.body, Body::Array)
            && let Some(items) = json_call::array(&mut cursor, pair)
        {
            let mut start = start;
            let call = |(name, arguments, end)| {
                let span = std::mem::replace(&mut start, end)..end;
                written(span, layout, (name, arguments))
            };
            return items.into_iter().map(call).collect();
        }
        let read = if pair == layout.call || cursor.eat(layout.call.0) {
            read_body(&mut cursor, layout)
        } else {
            cursor
                .ends_within(layout.call.0)
                .then(|| ("", cursor.cut()))
        };
        if let Some(call) = read {
            let span = start..wrapper_end(cursor, layout);
            return vec![written(span, layout, call)];
        }
    }

    let Some((mut cursor, layout, pair)) = opened.filter(|_| stands_apart) else {
        return Vec::new();
    };
    // `<tool_call> is a tag` is a sentence.
    if cursor.rest().starts_with([' ', ',', '.', ':']) || cursor.sees(pair.1) {
        return Vec::new();
    }
    cursor.skip_call(pair, |_| true);
    let span = start..wrapper_end(cursor, layout);
    vec![written(span, layout, ("", Arguments::Malformed))]
}

fn read_body<'a>(cursor: &mut Cursor<'a>, layout: &Layout) -> Option<Call<'a>> {
    match &layout.body {
        Body::Envelope(keys) => json_call::envelope(cursor, layout.call, keys),
        Body::Array => None,
        Body::Labelled(separator) => json_call::labelled(cursor, layout.call, separator),
        Body::Object(separator) => json_call::object(cursor, layout.call, separator),
        Body::Harmony => json_call::harmony(cursor, layout.call),
        Body::Gemma => gemma_call::read(cursor, layout.call),
        Body::Tags(tags) => tag_call::read(cursor, layout.call, tags),
    }
}

fn written<'a>(
    span: std::ops::Range<usize>,
    layout: &'static Layout,
    (label, arguments): Call<'a>,
) -> Written<'a> {
    Written {
        span,
        layout,
        label,
        name: layout.name(label),
        arguments,
        standing: Standing::Mentioned,
    }
}

/// Passes the end of a wrapper that this call may stand in.
pub(super) fn wrapper_end(mut cursor: Cursor<'_>, layout: &Layout) -> usize {
    let alike = LAYOUTS.iter().filter(|other| other.call == layout.call);
    alike
        .flat_map(|layout| layout.wrappers)
        .find(|(_, close)| cursor.eat(close));
    cursor.offset
}
