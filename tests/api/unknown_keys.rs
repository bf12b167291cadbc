//! Keys that are no field.

use std::collections::BTreeMap;

use riffer_runtime::Recover::{Arrays, Lossless};
use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, Input, Options, ToolParams, ToolSet, UnknownKeys, Validated};
use serde_json::{Value, json};

use crate::{error, error_at, read, recovered};

#[derive(Debug, Default, PartialEq, ToolParams)]
struct Prune {
    id: Option<u8>,
    dry_run: Option<bool>,
    steps: Option<Vec<Vec<Step>>>,
    by_zone: Option<BTreeMap<String, Retry>>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Step {
    run: String,
    retry: Option<Retry>,
}

#[derive(Debug, PartialEq, ToolParams)]
struct Retry {
    times: u8,
}

const SKIP: Options = Options::new().unknown_keys(UnknownKeys::Skip);

#[track_caller]
fn ignored<'a, T: ToolParams>(input: impl Into<Input<'a>>, options: &Options) -> Vec<String> {
    T::from_input(input, options)
        .unwrap()
        .ignored
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The schema of `Prune` as most servers would write it, without `additionalProperties`.
fn open_schema() -> Schema {
    let source = Prune::schema()
        .to_string()
        .replace(r#""additionalProperties":false"#, r#""title":"""#);
    Schema::new(&source.parse().unwrap()).unwrap()
}

/// The path and the advice of each issue, which is the same for the type and its schema, as text and as a `Value`.
#[track_caller]
fn advice(text: &str) -> Vec<String> {
    let value: Value = text.parse().unwrap();
    let describe = |error: Option<Error>| -> Vec<_> {
        let advice =
            |issue: &riffer_runtime::Issue| match issue.message().split_once(", did you mean ") {
                Some((_, name)) => name.to_owned(),
                None => issue.hint().unwrap_or_default().to_owned(),
            };
        let issues = error.iter().flat_map(Error::issues);
        issues
            .map(|issue| format!("{}: {}", issue.path(), advice(issue)))
            .collect()
    };
    let found = describe(Prune::from_json(text).err());
    assert_eq!(describe(Prune::from_value(&value).err()), found, "{text}");
    assert_eq!(
        describe(open_schema().read(text, &Options::new()).err()),
        found,
        "{text}"
    );
    assert_eq!(
        describe(open_schema().read(&value, &Options::new()).err()),
        found,
        "{text}"
    );
    found
}

#[test]
fn every_way_in_refuses_an_unknown_key() {
    #[derive(Debug, ToolSet)]
    enum Call {
        Stop,
    }
    assert_eq!(advice(r#"{"id": 1, "cwd": "build"}"#), ["cwd: "]);
    assert_eq!(
        Call::from_call("stop", r#"{"now": false}"#)
            .unwrap_err()
            .to_string(),
        "now: unknown field, expected none"
    );
    let call = json!({"times": 1, "cwd": ""});
    for error in [
        serde_json::from_value::<Validated<Retry>>(call.clone()).unwrap_err(),
        serde_json::from_value::<riffer_runtime::Lossless<Retry>>(call).unwrap_err(),
    ] {
        assert!(
            error.to_string().contains("- cwd: unknown field"),
            "{error}"
        );
    }
}

#[test]
fn null_and_the_clients_meta_are_skipped_and_listed() {
    let text = r#"{"_meta": {"trace": 1}, "steps": [[{"run": "a", "why": null}]]}"#;
    assert_eq!(
        ignored::<Prune>(text, &Options::new()),
        ["_meta", "steps[0][0].why"]
    );
    let parsed = open_schema().read(text, &Options::new()).unwrap();
    assert_eq!(parsed.value, json!({"steps": [[{"run": "a"}]]}));
    assert_eq!(json!(parsed.ignored), json!(["_meta", "steps[0][0].why"]));

    assert_eq!(
        advice(r#"{"steps": [[{"run": "a", "_meta": 1}]]}"#),
        ["steps[0][0]._meta: "]
    );
    assert_eq!(advice(r#"{"_trace": 1}"#), ["_trace: "]);
}

#[test]
fn a_typo_is_suggested_only_for_an_absent_field() {
    assert_eq!(advice(r#"{"dry_rnu": true}"#), [r#"dry_rnu: "dry_run"?"#]);
    assert_eq!(
        advice(r#"{"dry_rnu": true, "dry_run": true}"#),
        ["dry_rnu: "]
    );
    assert_eq!(
        advice(r#"{"dryRun": true, "dry_run": true}"#),
        [r#"dryRun: "dry_run"?"#]
    );
    assert_eq!(advice(r#"{"no_dry_run": true}"#), ["no_dry_run: "]);
    assert_eq!(
        error::<Prune>(r#"{"steps": null, "stesp": 7}"#),
        r#"stesp: unknown field, did you mean "steps"?"#
    );
}

#[test]
fn a_key_in_another_case_never_replaces_the_exact_one() {
    assert_eq!(
        error_at::<Prune>(Lossless, r#"{"dry_run": null, "dryRun": true}"#),
        "dry_run: duplicate field"
    );
    assert_eq!(
        error_at::<Prune>(Lossless, r#"{"DryRun": false, "dryRun": true}"#),
        "dry_run: duplicate field"
    );
    let parsed = Prune::from_input(
        r#"{"dryRun": true, "dry_run": false}"#,
        &SKIP.recover(Lossless),
    )
    .unwrap();
    assert_eq!(
        (parsed.value.dry_run, json!(parsed.ignored)),
        (Some(false), json!(["dryRun"]))
    );
}

#[test]
fn a_field_of_the_next_level_is_told_where_it_belongs() {
    assert_eq!(
        advice(r#"{"Run": "make"}"#),
        ["Run: this field belongs inside `steps`"]
    );
    assert_eq!(
        advice(r#"{"steps": [[{"run": "a", "retry": {"times": 1, "run": "b"}}]]}"#),
        ["steps[0][0].retry.run: this field belongs inside `steps[0][0]`"]
    );
    assert_eq!(
        advice(r#"{"steps": "[[{\"run\": \"a\", \"dryRun\": true}]]"}"#),
        ["steps[0][0].dryRun: this field belongs at the top level"]
    );
    assert_eq!(
        advice(r#"{"by_zone": {"a": {"times": 1, "id": 1}}}"#),
        ["by_zone.a.id: "]
    );
}

#[test]
fn a_key_that_holds_fields_is_told_to_unwrap_them() {
    let unwrap = "extra: send the fields at the top level, not inside this key";
    assert_eq!(advice(r#"{"extra": {"k": 0, "dryRun": true}}"#), [unwrap]);
    assert_eq!(advice(r#"{"extra": "{'dry_run': True}"}"#), [unwrap]);
    assert_eq!(
        advice(r#"{"steps": [[{"run": "a", "with": {"retry": {"times": 1}}}]]}"#),
        ["steps[0][0].with: send the fields one level up, not inside this key"]
    );
}

#[test]
fn a_key_is_shown_only_up_to_where_a_value_may_start() {
    for (key, shown) in [
        ("id=secret", "id=…"),
        ("id: secret", "id:…"),
        ("<parameter=id>secret", "<…"),
        ("id?", "id?"),
    ] {
        assert_eq!(
            advice(&format!(r#"{{"{key}": 1}}"#)),
            [format!(r#"["{shown}"]: "#)]
        );
    }
    assert_eq!(
        ignored::<Prune>(r#"{"token=secret": 1}"#, &SKIP),
        [r#"["token=…"]"#]
    );
}

#[test]
fn feedback_lists_the_fields_of_an_object_once() {
    let error = Retry::from_json(r#"{"times": 1, "a": 1, "b": 2}"#).unwrap_err();
    assert!(
        error
            .feedback()
            .ends_with("- a: unknown field, expected one of \"times\"\n- b: unknown field")
    );
    assert!(
        error
            .feedback_with_signature()
            .contains("- a: unknown field\n- b: unknown field\nExpected:")
    );
}

#[test]
fn skip_is_a_plain_skip_and_a_schema_passes_the_key_on() {
    let call = json!({"arguments": {"id": 1}, "dry_rnu": true, "run": "a"});
    assert_eq!(
        ignored::<Prune>(&call, &SKIP),
        ["arguments", "dry_rnu", "run"]
    );
    assert_eq!(open_schema().read(&call, &SKIP).unwrap().value, call);
}

#[test]
fn a_reply_may_have_more_keys_unless_a_field_is_absent() {
    let whole = Input::Reply(r#"{"why": "x", "run": "a", "retry": {"times": 1, "how": 2}}"#);
    assert_eq!(
        ignored::<Step>(whole, &Options::new()),
        ["why", "retry.how"]
    );
    let miscased = Input::Reply(r#"{"why": "x", "Times": 1}"#);
    assert_eq!(
        ignored::<Retry>(miscased, &Options::new().recover(Lossless)),
        ["why"]
    );
    let refused = Step::from_input(whole, &Options::new().unknown_keys(UnknownKeys::Refuse));
    assert_eq!(refused.unwrap_err().issues().len(), 2);

    let lacking = r#"{"run": "a", "again": 1}"#;
    assert_eq!(
        Step::from_reply(lacking).unwrap_err().to_string(),
        r#"again: unknown field, expected one of "run", "retry""#
    );
    assert_eq!(ignored::<Step>(Input::Reply(lacking), &SKIP), ["again"]);
}

#[test]
fn a_key_of_another_branch_is_passed_on() {
    let branch = |key: &str| json!({"type": "object", "properties": {"path": {}, key: {}}});
    for combination in ["anyOf", "allOf"] {
        let schema = Schema::new(&json!({combination: [branch("a"), branch("b")]})).unwrap();
        let call = json!({"path": 1, "a": 2, "b": 3});
        assert_eq!(schema.read(&call, &Options::new()).unwrap().value, call);
        let error = schema
            .read(r#"{"a": 2, "c": 3}"#, &Options::new())
            .unwrap_err();
        assert!(error.to_string().starts_with("c: unknown field"), "{error}");
    }
}

#[test]
fn a_flattened_map_takes_every_other_key() {
    #[derive(Debug, ToolParams)]
    struct Open {
        dry_run: Option<bool>,
        #[serde(flatten)]
        rest: BTreeMap<String, bool>,
    }
    let open = read::<Open>(r#"{"dry_rnu": true, "dryRun": true, "_meta": true}"#);
    assert_eq!((open.dry_run, open.rest.len()), (None, 3));
    assert_eq!(
        recovered::<Open>(Lossless, r#"{"dryRun": true}"#).0.dry_run,
        Some(true)
    );
}

#[test]
fn of_a_tagged_enum_only_null_may_stand_for_another_variants_field() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(tag = "t")]
    enum Change {
        Remove,
        Move { to: String },
    }
    assert_eq!(
        ignored::<Change>(r#"{"t": "Remove", "to": null}"#, &Options::new()),
        ["to"]
    );
    for level in [Arrays, Lossless] {
        for (key, value) in [("to", r#""""#), ("T", r#""Move""#)] {
            let message =
                error_at::<Change>(level, &format!(r#"{{"t": "Remove", "{key}": {value}}}"#));
            assert_eq!(
                message,
                format!(r#"{key}: unknown field, expected one of "t""#)
            );
        }
    }
}

#[test]
fn the_untagged_variant_with_the_fewest_unknown_keys_wins() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[serde(untagged)]
    enum Remove {
        Now { path: u8 },
        Perhaps { path: u8, dry_run: bool },
    }
    let parsed = Remove::from_input(r#"{"path": 1, "why": 1, "dry_run": true}"#, &SKIP).unwrap();
    assert_eq!(
        parsed.value,
        Remove::Perhaps {
            path: 1,
            dry_run: true
        }
    );
    assert_eq!(
        error::<Remove>(r#"{"path": 1, "dry_run": 1}"#),
        "dry_run: expected boolean, got integer"
    );
}

#[test]
fn allow_unknown_fields_skips_and_lists_every_key_of_its_own_object() {
    #[derive(Debug, PartialEq, ToolParams)]
    #[riffer(allow_unknown_fields)]
    struct Lax {
        dry_run: Option<bool>,
        inner: Option<Prune>,
    }
    assert_eq!(
        ignored::<Lax>(r#"{"dryRun": true, "q": 1}"#, &Options::new()),
        ["dryRun", "q"]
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
fn an_attribute_reaches_into_a_newtype_variant_and_wins_over_the_options() {
    #[derive(Debug, PartialEq, ToolSet)]
    #[serde(deny_unknown_fields)]
    enum Call {
        Strict(Box<Step>),
        #[riffer(allow_unknown_fields)]
        Lax(Prune),
    }
    let error = Call::from_call_with(
        "strict",
        r#"{"run": "", "retry": {"times": 1, "why": 1}, "how": 1}"#,
        &SKIP,
    );
    assert_eq!(
        error.unwrap_err().to_string(),
        r#"how: unknown field, expected one of "run", "retry""#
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
    let call = r#"{"t": "A", "why": 1}"#;
    assert!(
        Ours::from_input(call, &SKIP)
            .unwrap_err()
            .to_string()
            .starts_with("why: unknown field")
    );
    assert_eq!(ignored::<AsInSerde>(call, &SKIP), ["why"]);
}
