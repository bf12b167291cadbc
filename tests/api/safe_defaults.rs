//! What every way in refuses without being asked to.

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, Lossless, Options, Provider, Recover, ToolParams, ToolSet, Validated};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{error, error_at, read};

#[derive(Debug, PartialEq, ToolParams)]
struct Run {
    command: String,
}

#[test]
fn the_wrappers_refuse_unknown_and_repeated_keys() {
    let inputs = [
        (
            r#"{"command": "make", "cwd": "build"}"#,
            "cwd: unknown field",
        ),
        (
            r#"{"command": "make", "command": "rm"}"#,
            "command: duplicate field",
        ),
    ];
    for (json, message) in inputs {
        let validated = serde_json::from_str::<Validated<Run>>(json).unwrap_err();
        let lossless = serde_json::from_str::<Lossless<Run>>(json).unwrap_err();
        assert!(validated.to_string().contains(message), "{validated}");
        assert!(lossless.to_string().contains(message), "{lossless}");
    }
}

#[test]
fn a_key_that_serde_would_ignore_is_refused() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Flags {
        #[serde(default)]
        dry_run: bool,
    }

    #[derive(Debug, ToolParams)]
    struct Call {
        #[riffer(serde)]
        flags: Vec<Option<Flags>>,
    }

    let json = r#"{"flags": [{"simulate": true, "other": null}]}"#;
    assert_eq!(
        error::<Call>(json),
        r#"flags[0].simulate: unknown field, expected one of "dry_run""#
    );
    let options = Options::new().unknown_keys(riffer_runtime::UnknownKeys::Skip);
    let parsed = Call::from_input(json, &options).unwrap();
    assert_eq!(parsed.value.flags, [Some(Flags { dry_run: false })]);
    let skipped: Vec<_> = parsed.ignored.iter().map(ToString::to_string).collect();
    assert_eq!(skipped.len(), 2);
    assert!(skipped.contains(&"flags[0].simulate".into()));
}

#[test]
fn the_bounds_of_validate_and_garde_are_enforced() {
    #[derive(Debug, JsonSchema, ToolParams)]
    #[expect(dead_code)]
    struct Invite {
        #[validate(required, length(max = 3))]
        to: Option<String>,
        #[garde(range(min = 1, max = 30))]
        days: u8,
    }

    assert_eq!(
        error::<Invite>(r#"{"days": 31}"#),
        "days: expected at most 30; to: missing required field"
    );
    assert_eq!(
        error::<Invite>(r#"{"to": null, "days": 1}"#),
        "to: missing required field"
    );
    assert_eq!(
        error::<Invite>(r#"{"to": "abcd", "days": 1}"#),
        "to: expected at most 3 characters, got 4"
    );
}

#[test]
fn a_hidden_field_keeps_its_default() {
    #[derive(Debug, PartialEq, JsonSchema, ToolParams)]
    struct Account {
        name: String,
        #[schemars(skip)]
        is_admin: bool,
    }

    assert!(!read::<Account>(r#"{"name": "a"}"#).is_admin);
    assert_eq!(
        error_at::<Account>(Recover::Lossless, r#"{"name": "a", "isAdmin": true}"#),
        r#"isAdmin: unknown field, expected one of "name""#
    );
}

#[test]
fn a_hidden_variant_is_unknown_under_every_tagging() {
    #[derive(Debug, JsonSchema, ToolParams)]
    #[serde(tag = "type")]
    enum Tagged {
        User,
        #[schemars(skip)]
        #[expect(dead_code)]
        Admin,
    }

    #[derive(Debug, JsonSchema, ToolParams)]
    #[serde(untagged)]
    #[expect(dead_code)]
    enum Untagged {
        Name(String),
        #[schemars(skip)]
        Id(u8),
    }

    assert_eq!(
        error::<Tagged>(r#"{"type": "Admin"}"#),
        r#"type: expected one of "User""#
    );
    assert_eq!(
        error::<Untagged>("1"),
        "arguments: expected string, got integer"
    );
}

/// Under serde_json's `arbitrary_precision` a `Value` holds every digit.
#[track_caller]
fn is_exact_or_refused(reading: Result<Value, Error>, digits: &str) {
    match reading {
        Ok(value) => assert_eq!(value.to_string(), digits),
        Err(error) => assert_eq!(
            error.to_string(),
            "arguments: expected an integer that fits 64 bits, written in digits alone"
        ),
    }
}

#[test]
fn no_integer_is_rounded() {
    let long = "18446744073709551617";
    is_exact_or_refused(Value::from_json(long), long);
    assert_eq!(
        read::<Value>("[18446744073709551615, 6.022e23]"),
        "[18446744073709551615, 6.022e23]".parse::<Value>().unwrap()
    );
    assert_eq!(read::<f64>(long), 18446744073709551617.0);

    let schema = Schema::new(&json!({"type": "integer"})).unwrap();
    let odd = "9007199254740993.0";
    is_exact_or_refused(
        schema.read(odd, &Options::new()).map(|parsed| parsed.value),
        odd,
    );
}

#[test]
fn an_integer_that_a_framework_has_rounded_is_refused() {
    let card = "89441000301234567891";
    is_exact_or_refused(Value::from_value(&card.parse().unwrap()), card);
}

#[test]
fn strict_mode_is_refused_for_a_patch_that_serde_reads() {
    fn present<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Option<u8>>, D::Error> {
        Option::deserialize(value).map(Some)
    }

    #[derive(Deserialize, JsonSchema)]
    #[expect(dead_code)]
    struct Changes {
        #[serde(default, deserialize_with = "present")]
        due: Option<Option<u8>>,
    }

    #[derive(ToolSet)]
    #[expect(dead_code)]
    enum Tools {
        Update {
            #[riffer(serde)]
            changes: Changes,
        },
    }

    let error = Tools::tools()[0]
        .strict_definition(Provider::OpenAiChat)
        .unwrap_err();
    assert!(error.to_string().contains("changes"), "{error}");
}

fn or_default<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Default>(
    value: D,
) -> Result<T, D::Error> {
    Option::deserialize(value).map(Option::unwrap_or_default)
}

#[test]
fn a_helper_function_turns_no_bound_off_and_shows_nothing_hidden() {
    #[derive(Debug, Default, Deserialize, JsonSchema, ToolParams)]
    #[serde(default)]
    struct Page {
        #[riffer(max = 5)]
        size: u8,
        #[schemars(skip)]
        is_admin: bool,
        #[serde(deserialize_with = "or_default")]
        next: Vec<Page>,
    }

    assert_eq!(read::<Page>(r#"{"next": [{"size": 5}]}"#).next[0].size, 5);
    assert_eq!(
        error::<Page>(r#"{"next": [{"size": 9}]}"#),
        "next[0].size: expected at most 5"
    );
    let message = error::<Page>(r#"{"next": [{"is_admin": true}]}"#);
    assert!(
        message.starts_with("next[0].is_admin: unknown field"),
        "{message}"
    );
    assert!(!error::<Page>(r#"{"next": [{"other": 1}]}"#).contains("is_admin"));
}

#[test]
fn a_type_that_serde_reads_is_held_to_its_schema() {
    #[derive(Debug, Deserialize, JsonSchema)]
    #[serde(tag = "op")]
    enum Action {
        List,
        #[schemars(skip)]
        Wipe,
    }

    #[derive(Debug, Deserialize, JsonSchema, ToolParams)]
    #[riffer(serde)]
    #[expect(dead_code)]
    struct Call {
        #[schemars(range(max = 10))]
        count: u8,
        #[serde(flatten)]
        action: Action,
    }

    assert!(matches!(
        read::<Call>(r#"{"count": 1, "op": "List"}"#).action,
        Action::List
    ));
    assert_eq!(
        error::<Call>(r#"{"count": 11, "op": "List"}"#),
        "count: expected at most 10"
    );
    assert_eq!(
        error::<Call>(r#"{"count": 1, "op": "Wipe"}"#),
        r#"op: expected one of "List""#
    );
    assert!(
        error::<Call>(r#"{"count": 1, "op": "List", "dry_run": true}"#)
            .starts_with("dry_run: unknown field")
    );
}

#[test]
fn a_pattern_in_a_constant_is_enforced() {
    const WORD: &str = "^[a-z]+$";

    #[derive(Debug, JsonSchema, ToolParams)]
    struct Name {
        #[schemars(regex(pattern = WORD))]
        name: String,
    }

    assert_eq!(read::<Name>(r#"{"name": "a"}"#).name, "a");
    assert_eq!(
        error::<Name>(r#"{"name": "A; b"}"#),
        "name: expected a string matching ^[a-z]+$"
    );
}

#[test]
fn a_null_that_would_clear_a_field_is_not_skipped() {
    fn given<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Option<u8>>, D::Error> {
        Option::deserialize(value).map(Some)
    }

    #[derive(Debug, ToolParams)]
    struct Update {
        #[serde(default, deserialize_with = "given")]
        due_date: Option<Option<u8>>,
        #[serde(default)]
        page_size: Option<u8>,
    }

    assert_eq!(
        error::<Update>(r#"{"dueDate": null}"#),
        r#"dueDate: unknown field, did you mean "due_date"?"#
    );
    let update = read::<Update>(r#"{"pageSize": null}"#);
    assert_eq!((update.due_date, update.page_size), (None, None));
}

#[test]
fn a_point_that_may_group_thousands_is_not_recovered() {
    assert_eq!(
        error_at::<u32>(Recover::Lossless, r#""10.000""#),
        "arguments: expected integer, got string"
    );
    let schema = Schema::new(&json!({"type": "integer"})).unwrap();
    let read = |json| schema.read(json, &Options::new().recover(Recover::Lossless));
    assert!(read(r#""10.000""#).is_err());
    assert_eq!(read(r#""10.0""#).unwrap().value, 10);
}
