//! Calls and reasoning that a model wrote into its text, because its server has the wrong chat template or none.

// `scan` walks the text, with `markdown` and `position` to tell it what is meant. At a marker of a `layout`, `group`
// reads the calls with `json_call`, `gemma_call` or `tag_call`. `values` gives the values in tags their types.
mod bare;
mod cursor;
mod gemma_call;
mod group;
mod json_call;
mod layout;
mod markdown;
mod position;
mod reasoning;
mod results;
mod scan;
mod tag_call;
mod values;
mod written;

use serde_json::Value;

use crate::call::{CallKind, ToolCall};

use written::{Arguments, Standing, Written};

pub(crate) use results::enclose;
pub(crate) use scan::split_reasoning;

const MAX_CALLS: usize = 128;

/// The calls of a text, and the rest of it.
pub(crate) struct TextCalls {
    pub(crate) calls: Vec<ToolCall>,
    pub(crate) prose: String,
    /// Where a made-up result starts, or else the end of the text.
    pub(crate) end: usize,
}

/// The calls that the model meant. `definitions` are the request's tools, in Chat's layout.
pub(crate) fn read_calls(text: &str, definitions: &[Value]) -> Result<TextCalls, String> {
    let mut found = scan::scan(text);
    let has_meant = found
        .calls
        .iter()
        .any(|call| call.standing == Standing::Meant);
    found.calls.retain_mut(|call| {
        let gets_feedback =
            has_meant && call.standing == Standing::Misplaced && call.span.end <= found.end;
        if gets_feedback {
            call.arguments = Arguments::Malformed;
        }
        gets_feedback || call.standing == Standing::Meant
    });
    if found.calls.len() > MAX_CALLS {
        return Err(format!("the text holds more than {MAX_CALLS} calls"));
    }

    let calls = found
        .calls
        .iter()
        .map(|call| to_call(text, call, definitions));
    Ok(TextCalls {
        calls: calls.collect(),
        prose: without_calls(&text[..found.end], &found.calls),
        end: found.end,
    })
}

/// Whether the model may have meant a call in its answer, readable or not.
pub(crate) fn has_call(text: &str) -> bool {
    let found = scan::scan(text);
    let may_be_meant = |call: &Written<'_>| call.standing != Standing::Mentioned;
    found.has_stray_marker || found.calls.iter().any(may_be_meant) || bare::is_call(text)
}

/// Whether the model plainly meant a call.
pub(crate) fn has_meant_call(text: &str) -> bool {
    let calls = scan::scan(text).calls;
    calls.iter().any(|call| call.standing == Standing::Meant)
}

/// Whether a call stands anywhere in the text, outside code.
pub(crate) fn mentions_call(text: &str) -> bool {
    !scan::scan(text).calls.is_empty()
}

/// The names of the tools to which the text gives arguments.
pub(crate) fn tools_with_arguments(text: &str) -> impl Iterator<Item = &str> {
    let calls = scan::scan(text).calls.into_iter();
    calls
        .filter(|call| !call.arguments.is_empty())
        .map(|call| call.name)
}

fn to_call(text: &str, written: &Written<'_>, definitions: &[Value]) -> ToolCall {
    let mut tools = definitions.iter().map(|definition| &definition["function"]);
    let json = match (
        &written.arguments,
        tools.rfind(|tool| tool["name"] == written.name),
    ) {
        (Arguments::Json(json), Some(_)) if json.is_empty() => Some("{}".into()),
        (Arguments::Json(json), Some(_)) => Some(json.to_string()),
        (Arguments::Tags(parameters), Some(tool)) => {
            values::write_json(parameters, &tool["parameters"])
        }
        _ => None,
    };
    let (open, close) = written.layout.result_in(text);
    let open = open.replace("{label}", written.label);
    ToolCall {
        kind: CallKind::Text(open, close.into()),
        name: written.name.into(),
        // The call's markup is never JSON, so every reader reports a syntax error for it.
        arguments: json.unwrap_or_else(|| text[written.span.clone()].into()),
        is_readable: !matches!(written.arguments, Arguments::Cut),
        ..ToolCall::new()
    }
}

fn without_calls(text: &str, calls: &[Written<'_>]) -> String {
    let starts = [0]
        .into_iter()
        .chain(calls.iter().map(|call| call.span.end));
    let ends = calls.iter().map(|call| call.span.start).chain([text.len()]);
    let prose: String = starts
        .zip(ends)
        .map(|(start, end)| &text[start..end])
        .filter(|gap| !gap.trim().is_empty())
        .collect();
    prose.trim().into()
}
