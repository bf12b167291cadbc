//! Run-time schemas against a full validator.

#[path = "../support/random_schema.rs"]
mod random_schema;

use riffer_runtime::dynamic::Schema;
use riffer_runtime::{Options, Recover, RecoveryKind, ToolParams};
use serde_json::Value;

use crate::tools::{Note, Outline};
use crate::{generate, rounds};

const LEVELS: [Recover; 3] = [Recover::Nothing, Recover::Arrays, Recover::Lossless];

/// The same schema, with `"additionalProperties": true` wherever that goes without saying.
fn with_other_keys_allowed(schema: &Value) -> Value {
    match schema {
        Value::Array(items) => items.iter().map(with_other_keys_allowed).collect(),
        Value::Object(members) => {
            let opened = members
                .iter()
                .map(|(key, value)| (key.clone(), with_other_keys_allowed(value)));
            let mut opened: serde_json::Map<_, _> = opened.collect();
            if members.contains_key("properties") || members.contains_key("required") {
                opened.entry("additionalProperties").or_insert(true.into());
            }
            opened.into()
        }
        scalar => scalar.clone(),
    }
}

#[test]
fn it_accepts_what_jsonschema_accepts_and_recovers_only_to_that() {
    let mut accepted = 0;
    let mut refused = 0;
    let mut recovered = 0;
    for mut rng in rounds(1200) {
        let source = random_schema::schema(&mut rng);
        let schema = Schema::new(&source).unwrap();
        let oracle = jsonschema::draft202012::new(&source).unwrap();
        for _ in 0..30 {
            let value = random_schema::value(&mut rng, 2);
            let read = |level| schema.read(&value, &Options::new().recover(level).verbatim(true));
            assert_eq!(
                schema.read(&value.to_string(), &Options::new()),
                schema.read(&value, &Options::new()),
                "{source} {value}"
            );
            if oracle.is_valid(&value) {
                // An object that says nothing of other keys refuses or skips them.
                let is_guarded =
                    !read(Recover::Nothing).is_ok_and(|parsed| parsed.ignored.is_empty());
                let schema = if is_guarded {
                    &Schema::new(&with_other_keys_allowed(&source)).unwrap()
                } else {
                    &schema
                };
                for level in LEVELS {
                    let parsed = schema.read(&value, &Options::new().recover(level).verbatim(true));
                    let parsed = parsed.unwrap_or_else(|error| panic!("{source} {value}: {error}"));
                    assert_eq!(
                        (&parsed.value, parsed.recoveries),
                        (&value, vec![]),
                        "{source}"
                    );
                }
                accepted += usize::from(!is_guarded);
            } else if schema.unchecked().is_empty() {
                assert!(
                    !read(Recover::Nothing).is_ok_and(|parsed| parsed.ignored.is_empty()),
                    "{source} {value}"
                );
                refused += 1;
                if let Ok(parsed) = read(Recover::Lossless) {
                    let notes = parsed.recoveries.len() + parsed.ignored.len();
                    assert!(
                        oracle.is_valid(&parsed.value) && notes > 0,
                        "{source} {value}"
                    );
                    recovered += 1;
                }
            }
        }
    }
    assert!(
        accepted > 10_000 && refused > 10_000 && recovered > 100,
        "{accepted} {refused} {recovered}"
    );
}

/// A trailing comma ends the fast path, so the same call is read once by it and once by the shared readers.
#[test]
fn a_call_reads_the_same_with_and_without_the_fast_path() {
    let options = Options::new().recover(Recover::Lossless);
    let mut unchanged = 0;
    let mut check = |source: &Value, schema: &Schema, call: &Value| {
        let text = call.to_string();
        if text.len() < 3 || !text.ends_with(['}', ']']) {
            return;
        }
        let (body, bracket) = text.split_at(text.len() - 1);
        let [fast, shared] = [text.clone(), format!("{body},{bracket}")].map(|text| {
            // The comma may change which branch of a choice the issues are taken from, so they are not compared.
            let mut parsed = schema.read(&text, &options).ok()?;
            parsed
                .recoveries
                .retain(|recovery| recovery.kind() != RecoveryKind::TrailingComma);
            Some(parsed)
        });
        assert_eq!(fast, shared, "{source} {call}");
        unchanged += usize::from(fast.is_some_and(|parsed| parsed.recoveries.is_empty()));
    };
    // Only an open object passes an undeclared key on.
    let opened = |source: &Value| {
        source
            .to_string()
            .replace(r#""additionalProperties":false"#, r#""title":"""#)
            .parse()
    };
    let derived: Vec<(Schema, Value)> = [Note::schema(), Outline::schema()]
        .into_iter()
        .flat_map(|source| [opened(&source).unwrap(), source])
        .map(|source| (Schema::new(&source).unwrap(), source))
        .collect();
    for mut rng in rounds(1200) {
        let source = random_schema::schema(&mut rng);
        let schema = Schema::new(&source).unwrap();
        (0..30).for_each(|_| check(&source, &schema, &random_schema::value(&mut rng, 3)));
        for (schema, source) in &derived {
            let mut call = generate::instance(&mut rng, source);
            (0..rng.below(2)).for_each(|_| generate::damage(&mut rng, &mut call));
            check(source, schema, &call);
        }
    }
    assert!(unchanged > 5000, "{unchanged}");
}

#[test]
fn a_call_is_accepted_only_if_it_reads_as_it_stands() {
    let options = Options::new().recover(Recover::Lossless);
    let mut accepted = 0;
    for mut rng in rounds(600) {
        let source = random_schema::schema(&mut rng);
        let schema = Schema::new(&source).unwrap();
        for _ in 0..30 {
            let text = random_schema::value(&mut rng, 3).to_string();
            let stands = schema
                .read(&text, &options)
                .is_ok_and(|parsed| parsed.recoveries.is_empty() && parsed.ignored.is_empty());
            assert_eq!(schema.accepts(&text, &options), stands, "{source} {text}");
            if text.starts_with(['[', '{']) {
                // A long value finds its branch of a choice in another way than a short one.
                let padded = format!("{}{:5000}{}", &text[..1], "", &text[1..]);
                assert_eq!(schema.accepts(&padded, &options), stands, "{source} {text}");
            }
            accepted += usize::from(stands);
        }
    }
    assert!(accepted > 2000, "{accepted}");
}
