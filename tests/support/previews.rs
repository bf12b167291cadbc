//! What has to hold for the preview of any text. The property tests and a fuzz target share it.

use riffer_runtime::stream::{Event, Preview};
use riffer_runtime::{Error, IssueKind, Options, Path, Segment, ToolParams};
use serde_json::{Value, json};

/// An event, with the pieces of one string joined.
#[derive(Debug, PartialEq)]
enum Seen {
    Text(Path, String),
    Done(Path, Value),
}

/// Asserts that cutting `text` into pieces of these lengths changes no event, that nothing shown is contradicted, and
/// that the preview ends with what the cursor reads. Gives the root's value, if the events got that far.
pub fn check(
    text: &str,
    lengths: impl IntoIterator<Item = usize>,
    options: &Options,
) -> Option<Value> {
    let (events, last) = replay(text, lengths, options);
    let uncut = replay(text, [], options);
    assert_eq!((&events, &last), (&uncut.0, &uncut.1), "{text:?}");
    for (index, event) in events.iter().enumerate() {
        match event {
            Seen::Text(path, text) => assert_eq!(find(&last, path), Some(&json!(text)), "{path}"),
            Seen::Done(path, value) => {
                assert_eq!(find(&last, path), Some(value), "{path}");
                if let Some(text) = value.as_str().filter(|text| !text.is_empty()) {
                    assert_eq!(events[index - 1], Seen::Text(path.clone(), text.into()));
                }
            }
        }
    }
    let root = match events.last() {
        Some(Seen::Done(path, value)) if path.segments().len() == 0 => Some(value.clone()),
        _ => None,
    };
    let options = options.clone().verbatim(true);
    let read = |text: &str| Value::from_input(text, &options).map(|parsed| parsed.value);
    match (&root, read(text).ok()) {
        (Some(root), Some(value)) => {
            assert_eq!(*root, value, "{text:?}");
            let done = events
                .iter()
                .filter(|event| matches!(event, Seen::Done(..)))
                .count();
            assert_eq!(done, count(root, &|_| 1), "{text:?}");
        }
        // Only text after the value can spoil it.
        (Some(root), None) => {
            let mut ends = (0..=text.len()).filter(|&end| text.is_char_boundary(end));
            let is_root = |end| match read(&text[..end]) {
                Ok(value) => value == *root,
                Err(error) => has_two_readings(&error),
            };
            assert!(ends.any(is_root), "{text:?}");
        }
        (None, Some(value)) => {
            let number_may_go_on =
                value.is_number() && text.ends_with(|c: char| c.is_ascii_digit());
            let members = count(&value, &|value| {
                value.as_object().map_or(0, |members| members.len())
            });
            assert!(number_may_go_on || keys_written(text) > members, "{text:?}");
        }
        (None, None) => {}
    }
    root
}

/// A preview shows these as they come. Only the reading of the whole call refuses them.
fn has_two_readings(error: &Error) -> bool {
    let issue = &error.issues()[0];
    matches!(issue.kind(), IssueKind::Range | IssueKind::Duplicate)
        || issue.message().contains("control character")
}

/// The events, and the last value so far.
fn replay(
    mut text: &str,
    lengths: impl IntoIterator<Item = usize>,
    options: &Options,
) -> (Vec<Seen>, Value) {
    let mut preview = Preview::new(options);
    let mut events = Vec::new();
    let mut shown = Value::Null;
    for length in lengths.into_iter().chain([usize::MAX]) {
        let delta;
        (delta, text) = text.split_at(text.ceil_char_boundary(length));
        preview.push(delta, |event| match (event, events.last_mut()) {
            (Event::Text { text: "", .. }, _) => panic!("an empty piece"),
            (Event::Text { path, text }, Some(Seen::Text(open, joined))) if open == path => {
                joined.push_str(text)
            }
            (Event::Text { path, text }, _) => events.push(Seen::Text(path.clone(), text.into())),
            (Event::Done { path, value }, _) => {
                events.push(Seen::Done(path.clone(), value.clone()))
            }
            _ => panic!("an unknown event"),
        });
        let now = json!(preview);
        assert!(
            shown.is_null() || grows(&shown, &now),
            "{shown} became {now}"
        );
        shown = now;
        if text.is_empty() {
            break;
        }
    }
    (events, shown)
}

fn grows(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::String(before), Value::String(after)) => after.starts_with(before),
        (Value::Array(before), Value::Array(after)) => {
            before.len() <= after.len()
                && before
                    .iter()
                    .zip(after)
                    .all(|(before, after)| grows(before, after))
        }
        (Value::Object(before), Value::Object(after)) => before
            .iter()
            .all(|(key, before)| after.get(key).is_some_and(|after| grows(before, after))),
        _ => before == after,
    }
}

fn find<'a>(root: &'a Value, path: &Path) -> Option<&'a Value> {
    path.segments()
        .try_fold(root, |value, segment| match segment {
            Segment::Key(key) => value.get(key),
            Segment::Index(index) => value.get(index),
        })
}

/// The sum of `weight` over `value` and all that is in it.
fn count(value: &Value, weight: &dyn Fn(&Value) -> usize) -> usize {
    let items = value.as_array().into_iter().flatten();
    let members = value
        .as_object()
        .into_iter()
        .flat_map(|members| members.values());
    weight(value)
        + items
            .chain(members)
            .map(|inner| count(inner, weight))
            .sum::<usize>()
}

/// The colons outside the strings of readable text.
fn keys_written(text: &str) -> usize {
    let unescaped = text.replace("\\\\", "").replace("\\\"", "");
    unescaped
        .split('"')
        .step_by(2)
        .map(|outside| outside.matches(':').count())
        .sum()
}
