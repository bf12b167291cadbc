//! A derived type and its own schema, loaded at run time, read a call alike.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::num::NonZeroI8;

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Error, Options, Parsed, Recover, RecoveryKind, ToolParams, UnknownKeys};
use serde_json::Value;

use crate::{generate, rounds};

/// It holds nothing that a schema cannot say.
#[derive(Debug, PartialEq, ToolParams)]
#[serde(rename_all = "camelCase")]
struct Ticket {
    #[riffer(min_len = 1, max_len = 12)]
    title: String,
    #[riffer(pattern = "^[a-z]*$")]
    short_code: Option<String>,
    #[riffer(min = -1, max = 0.5)]
    rate: f64,
    state: Option<State>,
    #[riffer(max_len = 3)]
    edits: Vec<Edit>,
    grid: Vec<[Option<bool>; 2]>,
    #[riffer(max_len = 2)]
    counts: BTreeMap<String, Vec<u8>>,
    children: Vec<Child>,
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(rename_all = "snake_case")]
enum State {
    Open,
    Closed,
}

#[derive(Debug, PartialEq, ToolParams)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Edit {
    Touch,
    Say { text: String, loud: Option<bool> },
    Move { lines: i16 },
}

#[derive(Debug, PartialEq, ToolParams)]
struct Child {
    heading: String,
    parts: Vec<Child>,
}

/// The recoveries, or the issues, in a form that does not depend on their order.
fn findings<T>(result: &Result<Parsed<T>, Error>) -> Result<BTreeSet<String>, BTreeSet<String>> {
    match result {
        // A derived type reads `null` as `None`, where the schema says to leave the key out.
        Ok(parsed) => {
            let recoveries = parsed
                .recoveries
                .iter()
                .filter(|it| it.kind() != RecoveryKind::NullAsAbsent);
            Ok(recoveries
                .map(|it| format!("{} at {}", it.kind(), it.path()))
                .collect())
        }
        // A list of fields is in the order of the schema's keys, which serde_json may have sorted.
        Err(error) => {
            let messages = error.issues().iter().map(ToString::to_string);
            Err(messages
                .map(|message| message.split(", expected one of").take(1).collect())
                .collect())
        }
    }
}

/// Whether it holds a number such as `2.0` or `1e300`, which is an integer to a schema alone.
fn has_whole_float(call: &Value) -> bool {
    let is_whole =
        |value: &Value| value.is_f64() && value.as_f64().is_some_and(|float| float.fract() == 0.0);
    generate::pointers(call)
        .iter()
        .filter_map(|pointer| call.pointer(pointer))
        .any(|value| match value {
            Value::String(text) => text.parse().is_ok_and(|inner| has_whole_float(&inner)),
            _ => is_whole(value),
        })
}

#[test]
fn both_give_the_same_issues_and_recoveries() {
    let source = Ticket::schema();
    let schema = Schema::new(&source).unwrap();
    assert_eq!(schema.unchecked(), [""; 0]);
    let mut refused = 0;
    let mut recovered = 0;
    for mut rng in rounds(4000) {
        let mut call = generate::instance(&mut rng, &source);
        (0..rng.below(3)).for_each(|_| generate::damage(&mut rng, &mut call));
        if has_whole_float(&call) {
            continue;
        }
        // The schema is closed, which is what `Refuse` makes of the type.
        let level = *rng.pick(&[Recover::Arrays, Recover::Lossless]);
        let options = Options::new()
            .recover(level)
            .unknown_keys(UnknownKeys::Refuse);
        let derived = Ticket::from_input(&call, &options);
        let dynamic = schema.read(&call, &options);
        assert_eq!(findings(&derived), findings(&dynamic), "{call}");
        match (derived, dynamic) {
            (Ok(derived), Ok(dynamic)) => {
                recovered += usize::from(!derived.recoveries.is_empty());
                assert_eq!(
                    Ticket::from_value(&dynamic.value),
                    Ok(derived.value),
                    "{call}"
                );
            }
            _ => refused += 1,
        }
    }
    assert!(refused > 500 && recovered > 100, "{refused} {recovered}");
}

/// What the type makes of `input`, and what its schema does.
fn readings<T: ToolParams + Debug>(input: &str) -> [String; 2] {
    let options = Options::new().recover(Recover::Lossless);
    let derived = T::from_input(input, &options).map(|parsed| format!("{:?}", parsed.value));
    let dynamic = Schema::new(&T::schema())
        .unwrap()
        .read(input, &options)
        .map(|parsed| parsed.value.to_string());
    [derived, dynamic].map(|result| result.unwrap_or_else(|error| error.to_string()))
}

#[test]
fn they_differ_where_a_schema_cannot_say_what_the_type_knows() {
    #[derive(Debug, PartialEq, ToolParams)]
    struct Page {
        #[riffer(default = 1)]
        size: u8,
    }

    // A schema cannot tell a default from an `Option`.
    assert_eq!(
        readings::<Page>(r#"{"size": "null"}"#),
        ["size: expected integer, got string", "{}"]
    );

    assert_eq!(
        readings::<BTreeSet<u8>>("[1, 1]"),
        ["{1}", "[1]: duplicate item"]
    );

    // The limits of a wide type are not advertised.
    let wide = readings::<i64>("9223372036854775808");
    assert_eq!(
        wide,
        [
            "arguments: expected at most 9223372036854775807",
            "9223372036854775808"
        ]
    );

    let whole = readings::<u8>("1e300");
    assert_eq!(
        whole,
        [
            "arguments: expected integer, got number",
            "arguments: expected at most 255"
        ]
    );

    let zero = readings::<NonZeroI8>("0");
    assert_eq!(
        zero,
        [
            "arguments: expected an integer other than 0",
            "arguments: expected at most -1"
        ]
    );
}
