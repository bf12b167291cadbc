//! What feedback adds to the messages.

use std::collections::BTreeMap;

use riffer_runtime::{ToolParams, ToolSet};

#[derive(Debug, PartialEq, ToolParams)]
struct Note {
    title: String,
    parts: Vec<Part>,
    mode: Option<Mode>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Part {
    id: u32,
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Append,
    Replace,
}

#[track_caller]
fn hints<T: ToolParams>(json: &str) -> Vec<String> {
    let error = T::from_json(json).err().expect("an error");
    error
        .issues()
        .iter()
        .map(|issue| issue.hint().unwrap_or_default().to_owned())
        .collect()
}

#[track_caller]
fn signature<T: ToolParams>(json: &str) -> String {
    let error = T::from_json(json).err().expect("an error");
    error
        .feedback_with_signature()
        .rsplit_once("\nExpected: ")
        .unwrap()
        .1
        .to_owned()
}

#[test]
fn only_an_optional_field_is_told_to_be_left_out() {
    assert_eq!(
        hints::<Note>(r#"{"title": "", "parts": [{"id": ""}], "mode": "None"}"#),
        [
            "send a whole number in digits, without quotes or a unit",
            "the field is optional: leave it out if there is no value"
        ]
    );
}

#[test]
fn something_else_in_an_objects_place_gets_its_fields() {
    let hint = r#"send a JSON object with the fields "id""#;
    let lifted = "send the fields one level up, not inside this key";
    assert_eq!(
        hints::<Note>(r#"{"title": "", "parts": [1, "one", [], {"part": {"id": 1}}]}"#),
        [hint, hint, hint, lifted, ""]
    );
}

#[test]
fn the_signature_lists_the_parameters_in_order() {
    assert_eq!(
        signature::<Note>("{"),
        r#"{"title": string, "parts": [{"id": integer}], "mode"?: "append" | "replace"}"#
    );

    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "op")]
    enum Tree {
        Leaf(Part),
        Fork {
            under: Vec<Tree>,
            pair: (f32, Option<bool>),
            env: BTreeMap<String, serde_json::Value>,
        },
    }
    assert_eq!(
        signature::<Tree>("1"),
        r#"{"op": "Leaf", "id": integer} | {"op": "Fork", "under": [{…}], "pair": [number, boolean | null], "env": {string: any}}"#
    );
}

#[test]
fn a_long_signature_shows_only_the_parts_with_an_issue() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Pair<T> {
        a: Option<T>,
        b: Option<T>,
    }
    assert_eq!(
        signature::<Pair<Pair<Pair<Pair<Note>>>>>(r#"{"b": {"a": {"a": 1}}}"#),
        r#"{"a"?: {…}, "b"?: {"a"?: {"a"?: {"a"?: {…}, "b"?: {…}}, "b"?: {…}}, "b"?: {…}}}"#
    );
}

#[test]
fn an_unknown_tool_has_no_signature() {
    #[derive(Debug, PartialEq, ToolSet)]
    enum Call {
        Add(Part),
    }
    let error = Call::from_call("remove", "{}").unwrap_err();
    assert_eq!(error.feedback_with_signature(), error.feedback());
    assert!(
        Call::from_call("add", "{}")
            .unwrap_err()
            .feedback_with_signature()
            .ends_with(r#"Expected: {"id": integer}"#)
    );
}
