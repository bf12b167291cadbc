//! Keys that are no field.

use std::collections::BTreeMap;

use riffer_runtime::Recover::{Arrays, Lossless};
use riffer_runtime::{Options, ToolParams, ToolSet};

use crate::{error, error_at, read, recovered};

#[derive(Debug, Default, PartialEq, ToolParams)]
struct Prune {
    id: Option<u8>,
    dry_run: Option<bool>,
    days_back: Option<u8>,
    paths: Option<Vec<String>>,
}

#[track_caller]
fn ignored<T: ToolParams>(json: &str) -> Vec<String> {
    T::from_input(json, &Options::new())
        .unwrap()
        .ignored
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn a_key_that_resembles_an_absent_field_is_refused_at_every_level() {
    let keys = [
        ("is_dry_run", "dry_run"),
        ("isDryRun", "dry_run"),
        ("dry-run-mode", "dry_run"),
        ("days", "days_back"),
        ("back", "days_back"),
        ("URLPaths", "paths"),
        ("dry_run</arg_key>", "dry_run"),
        ("arg_key>dryRun", "dry_run"),
        ("'id'", "id"),
        ("--dry-run", "dry_run"),
        ("<|q|>id<|q|>", "id"),
        ("x</k><v>1</v><k>days_back", "days_back"),
    ];
    for (key, field) in keys {
        for level in [Arrays, Lossless] {
            let other = if field == "id" {
                r#""paths": []"#
            } else {
                r#""id": 1"#
            };
            let message = error_at::<Prune>(level, &format!(r#"{{{other}, "{key}": 1}}"#));
            assert!(
                message.ends_with(&format!(r#"unknown field, did you mean "{field}"?"#)),
                "{key}: {message}"
            );
        }
    }
}

#[test]
fn a_looser_likeness_or_a_field_that_is_present_lets_the_key_be_skipped() {
    let json = r#"{"user_id": 1, "dry": 1, "why": 1, "filepaths": 1, "days": 1, "days_back": 2}"#;
    assert_eq!(
        ignored::<Prune>(json),
        ["user_id", "dry", "why", "filepaths", "days"]
    );
}

#[test]
fn a_path_as_a_key_is_refused_even_beside_its_field() {
    let error = Prune::from_json(r#"{"paths": ["a"], "paths[1]": "b"}"#).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"["paths[1]"]: unknown field, did you mean "paths"?"#
    );
    assert!(error.feedback().contains("nest the value"));
    assert_eq!(
        ignored::<Prune>(r#"{"id": 1, "idea.x": 2}"#),
        [r#"["idea.x"]"#]
    );
}

#[test]
fn a_field_that_is_null_is_as_good_as_absent() {
    assert_eq!(
        error::<Prune>(r#"{"days_back": null, "days": 7}"#),
        r#"days: unknown field, did you mean "days_back"?"#
    );
    assert_eq!(
        error_at::<Prune>(Lossless, r#"{"days_back": null, "daysBack": 7}"#),
        "days_back: duplicate field"
    );
}

#[test]
fn fields_inside_anything_like_a_wrapper_are_not_dropped() {
    for json in [
        r#"{"id": 1, "Arguments": {"dry_run": true}}"#,
        r#"{"id": 1, "args": [{"dry_run": true}]}"#,
        r#"{"$NOT": {"id": 1}}"#,
    ] {
        assert!(
            error_at::<Prune>(Lossless, json).contains("unknown field"),
            "{json}"
        );
    }
}

#[test]
fn no_untagged_variant_skips_what_was_meant_for_another() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Remove {
        Now { path: String },
        Perhaps { path: String, dry_run: bool },
    }
    for member in [
        r#""is_dry_run": true"#,
        r#""dry_run</k>": true"#,
        r#""dry_run.on": true"#,
        r#""args": {"dry_run": true}"#,
    ] {
        assert!(
            error::<Remove>(&format!(r#"{{"path": "a", {member}}}"#)).contains("unknown field"),
            "{member}"
        );
    }
    assert_eq!(
        ignored::<Remove>(r#"{"path": "a", "path_reason": 1}"#),
        ["path_reason"]
    );
}

#[test]
fn a_flattened_map_takes_all_but_a_typo() {
    #[derive(Debug, ToolParams)]
    struct Open {
        dry_run: Option<bool>,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let open = read::<Open>(r#"{"is_dry_run": 1, "dry_run.x": 2, "<k>dry_run": 3}"#);
    assert_eq!((open.dry_run, open.rest.len()), (None, 3));
    assert_eq!(
        error::<Open>(r#"{"dryRun": 1}"#),
        r#"dryRun: unknown field, did you mean "dry_run"?"#
    );
}

#[test]
fn only_private_keys_can_stand_alone() {
    assert_eq!(
        ignored::<Prune>(r#"{"_meta": {}, "_trace": 1}"#),
        ["_meta", "_trace"]
    );
    assert_eq!(
        error::<Prune>(r#"{"_meta": {}, "q": 1}"#),
        r#"q: unknown field, expected one of "id", "dry_run", "days_back", "paths""#
    );
}

#[test]
fn data_for_another_variant_is_refused_in_every_representation() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t")]
    enum Internal {
        Remove { path: String },
        Move { path: String, to: String },
    }
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent {
        Remove { path: String },
        Move { path: String, to: String },
    }
    #[derive(Debug, PartialEq, ToolParams)]
    enum External {
        Remove { path: String },
        Move { path: String, to: String },
    }
    fn check<T: ToolParams>(template: &str, path: &str) {
        for data in [r#""b""#, "true", "1", "[0]", r#"{"a": 0}"#] {
            let message = error::<T>(&template.replace('@', data));
            assert!(
                message.starts_with(&format!("{path}: unknown field")),
                "{message}"
            );
        }
        for placeholder in ["null", r#""""#, "[]", "{ }", "false", "0", "0.0"] {
            assert_eq!(ignored::<T>(&template.replace('@', placeholder)), [path]);
        }
    }
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t", content = "c")]
    enum Units {
        All,
    }
    check::<Internal>(r#"{"t": "Remove", "path": "a", "to": @}"#, "to");
    check::<Internal>(r#"{"To": @, "t": "Remove", "path": "a"}"#, "To");
    check::<Internal>(
        r#"{"t": "Remove", "path": "a", "to</k>": @}"#,
        r#"["to</k>"]"#,
    );
    check::<Adjacent>(r#"{"t": "Remove", "c": {"path": "a", "to": @}}"#, "c.to");
    check::<External>(r#"{"Remove": {"path": "a", "to": @}}"#, "Remove.to");
    check::<Units>(r#"{"t": "All", "c": @}"#, "c");
}

#[test]
fn allow_unknown_fields_skips_and_lists_every_key() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(allow_unknown_fields)]
    struct Lax {
        dry_run: Option<bool>,
        inner: Option<Prune>,
    }
    let json = r#"{"dryRun": true, "inner.id": 1, "arguments": {"dry_run": true}, "q": 1}"#;
    assert_eq!(
        read::<Lax>(json),
        Lax {
            dry_run: None,
            inner: None
        }
    );
    assert_eq!(
        ignored::<Lax>(json),
        ["dryRun", r#"["inner.id"]"#, "arguments", "q"]
    );
    assert_eq!(
        recovered::<Lax>(Lossless, r#"{"dryRun": true}"#).0.dry_run,
        Some(true)
    );
    assert_eq!(
        error::<Lax>(r#"{"inner": {"dryRun": 1}}"#),
        r#"inner.dryRun: unknown field, did you mean "dry_run"?"#
    );
}

#[test]
fn a_rule_for_unknown_keys_reaches_into_a_newtype_variant() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Outer {
        inner: Prune,
    }
    #[derive(Debug, PartialEq, ToolSet)]
    #[serde(deny_unknown_fields)]
    enum Call {
        Strict(Box<Outer>),
        #[riffer(allow_unknown_fields)]
        Lax(Prune),
    }
    let error =
        Call::from_call("strict", r#"{"inner": {"id": 1, "why": 1}, "how": 1}"#).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"how: unknown field, expected one of "inner""#
    );
    assert_eq!(
        Call::from_call("lax", r#"{"dryRun": 1}"#).unwrap(),
        Call::Lax(Prune::default())
    );

    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t")]
    #[riffer(deny_unknown_fields)]
    enum Ours {
        A(Prune),
    }
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t", deny_unknown_fields)]
    enum AsInSerde {
        A(Prune),
    }
    assert!(crate::error::<Ours>(r#"{"t": "A", "why": 1}"#).starts_with("why: unknown field"));
    assert_eq!(ignored::<AsInSerde>(r#"{"t": "A", "why": 1}"#), ["why"]);
}
