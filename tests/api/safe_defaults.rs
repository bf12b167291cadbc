//! What every way in refuses without being asked to.

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Lossless, Options, Provider, Recover, ToolParams, ToolSet, Validated};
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

#[test]
fn no_integer_is_rounded() {
    let message = "expected an integer that fits 64 bits, written in digits alone";
    assert_eq!(
        error::<Value>("[18446744073709551616]"),
        format!("[0]: {message}")
    );
    assert_eq!(
        read::<Value>("[18446744073709551615, 6.022e23]"),
        json!([u64::MAX, 6.022e23])
    );
    assert_eq!(read::<f64>("18446744073709551617"), 18446744073709551617.0);

    let schema = Schema::new(&json!({"type": "integer"})).unwrap();
    let error = schema
        .read("9007199254740993.0", &Options::new())
        .unwrap_err();
    assert_eq!(error.to_string(), format!("arguments: {message}"));
}

#[test]
fn an_integer_that_a_framework_has_rounded_is_refused() {
    let parsed: Value = serde_json::from_str(r#"{"card": 89441000301234567891}"#).unwrap();
    let error = Value::from_value(&parsed).unwrap_err();
    assert_eq!(error.issues()[0].path().to_string(), "card");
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
