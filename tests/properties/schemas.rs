//! Schemas, checked with a real schema validator.

use riffer_runtime::{Options, Provider, Recover, ToolParams};
use serde_json::Value;

use crate::tools::{Action, Loose, Note, Outline, Step, Target};
use crate::{generate, rounds};

fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::draft202012::meta::validate(schema).unwrap();
    for pointer in generate::pointers(schema) {
        let node = schema.pointer(&pointer).unwrap();
        let last = pointer.rsplit('/').next().unwrap();
        let is_property = pointer.ends_with(&format!("/properties/{last}"));
        assert!(
            !node.is_boolean()
                || (["additionalProperties", "uniqueItems"].contains(&last) && !is_property),
            "{pointer}"
        );
        assert!(
            !(["$schema", "oneOf"].contains(&last) || (last == "type" && node.is_array())),
            "{pointer}"
        );
    }
    jsonschema::draft202012::new(schema).unwrap()
}

/// What the schema accepts is read without any recovery. Damage tests the schema's edges.
fn check<T: ToolParams>(schema: &Value, damaged: bool) {
    let validator = validator(schema);
    let mut accepted = 0;
    for mut rng in rounds(if damaged { 1500 } else { 300 }) {
        let mut call = generate::instance(&mut rng, schema);
        if damaged && !rng.one_in(5) {
            generate::damage(&mut rng, &mut call);
        }
        if !validator.is_valid(&call) {
            continue;
        }
        accepted += 1;
        if let Err(error) = T::from_input(&call, &Options::new().recover(Recover::Nothing)) {
            // Beyond a schema's reach: the limits of 64-bit types and floats, and a near miss that a map would take.
            let excused = [
                "expected integer, got number",
                "expected at most 3.4",
                "did you mean",
            ];
            for issue in error.issues() {
                let is_excused = excused
                    .iter()
                    .any(|message| issue.to_string().contains(message));
                assert!(
                    damaged && is_excused && error.omitted() == 0,
                    "{issue}: {call}"
                );
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn what_a_schema_accepts_is_read() {
    check::<Note>(&Note::schema(), true);
    check::<Outline>(&Outline::schema(), true);
    check::<Loose>(&Loose::schema(), true);
    check::<Vec<Target>>(&Vec::<Target>::schema(), true);
}

#[test]
fn what_a_strict_schema_allows_is_read() {
    for provider in [Provider::OpenAiChat, Provider::Anthropic] {
        check::<Note>(&Note::strict_schema(provider).unwrap(), false);
    }
    check::<Outline>(
        &Outline::strict_schema(Provider::OpenAiResponses).unwrap(),
        false,
    );
}

#[test]
fn a_merged_root_accepts_every_variant() {
    fn check<T: ToolParams>() {
        let merged = validator(&T::schema());
        let exact = Vec::<T>::schema()["items"].take();
        for mut rng in rounds(200) {
            let call = generate::instance(&mut rng, &exact);
            assert!(
                merged.is_valid(&call) && T::from_value(&call).is_ok(),
                "{call}"
            );
        }
    }
    check::<Step>();
    check::<Action>();
}
