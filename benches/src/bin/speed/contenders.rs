//! The ways to read one input, checked to agree before they are timed.

use std::fmt::Display;
use std::hint::black_box;
use std::rc::Rc;

use riffer_benches::{Run, run};
use riffer_runtime::{Options, Recover, ToolParams};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub const COLUMNS: [&str; 7] = [
    "riffer",
    "at `Lossless`",
    "sonic-rs",
    "eserde",
    "serde_path_to_error",
    "jsonschema + `from_value`",
    "hand-written visitor",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Valid,
    Skipped,
    Stringified,
    Mistakes,
    /// The input is a `Value`, and so is the baseline's.
    Parsed,
}

pub struct Workload {
    pub name: &'static str,
    pub kind: Kind,
    pub bytes: usize,
    pub baseline: Run<'static>,
    /// One for each column that can do this work.
    pub contenders: Vec<Option<Run<'static>>>,
}

/// A call's type, and the same declared for eserde and with a hand-written visitor.
pub trait Call: ToolParams + DeserializeOwned + Serialize + 'static {
    type AllErrors: for<'de> eserde::EDeserialize<'de> + Serialize;
    type Lenient: DeserializeOwned + Serialize;
}

type Contender = (Run<'static>, Result<Value, String>);

/// Reads `input` and renders any error.
fn contender<I: ?Sized + 'static, T: Serialize, E: Display>(
    input: &Rc<I>,
    read: impl Fn(&I) -> Result<T, E> + 'static,
) -> Option<Contender> {
    let input = input.clone();
    let result = read(&input)
        .map(|value| json!(value))
        .map_err(|error| error.to_string());
    Some((
        run(move || read(black_box(&input)).map_err(|error| error.to_string())),
        result,
    ))
}

fn validated(validator: &jsonschema::Validator, value: &Value) -> Result<(), String> {
    match validator.is_valid(value) {
        true => Ok(()),
        false => Err(validator
            .iter_errors(value)
            .map(|error| error.to_string())
            .collect::<Vec<_>>()
            .join("; ")),
    }
}

/// The baseline reads `plain`, which is the same call without mistakes.
pub fn workload<T: Call>(name: &'static str, kind: Kind, input: &str, plain: &str) -> Workload {
    const LOSSLESS: Options = Options::new().recover(Recover::Lossless);
    // serde skips unknown keys, so the schema has to allow them.
    let open = T::schema().to_string().replace(
        r#""additionalProperties":false"#,
        r#""additionalProperties":true"#,
    );
    let validator =
        jsonschema::validator_for(&open.parse().expect("JSON")).expect("a valid schema");
    let text = &Rc::<str>::from(input);
    let value = &Rc::new(plain.parse::<Value>().expect("JSON"));
    let (baseline, all) = if kind == Kind::Parsed {
        let all = [
            contender(value, T::from_value),
            contender(value, |value| {
                T::from_input(value, &LOSSLESS).map(|parsed| parsed.value)
            }),
            None,
            None,
            contender(value, |value| {
                serde_path_to_error::deserialize::<_, T>(value)
            }),
            contender(value, move |value| {
                validated(&validator, value)
                    .and(T::deserialize(value).map_err(|error| error.to_string()))
            }),
            contender(value, |value| {
                <T::Lenient as serde::Deserialize>::deserialize(value)
            }),
        ];
        (contender(value, |value| T::deserialize(value)), all)
    } else {
        let all = [
            contender(text, |text| {
                T::from_json(text).map_err(|error| error.feedback())
            }),
            contender(text, |text| {
                T::from_input(text, &LOSSLESS)
                    .map(|parsed| parsed.value)
                    .map_err(|error| error.feedback())
            }),
            contender(text, |text| sonic_rs::from_str::<T>(text)),
            contender(text, |text| eserde::json::from_str::<T::AllErrors>(text)),
            contender(text, |text| {
                serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(
                    text,
                ))
            }),
            contender(text, move |text| {
                let value = text.parse::<Value>().map_err(|error| error.to_string())?;
                validated(&validator, &value)?;
                serde_json::from_value::<T>(value).map_err(|error| error.to_string())
            }),
            contender(text, |text| serde_json::from_str::<T::Lenient>(text)),
        ];
        (
            contender(&Rc::<str>::from(plain), |text| {
                serde_json::from_str::<T>(text)
            }),
            all,
        )
    };
    let (baseline, expected) = baseline.expect("a baseline");
    let checked = all.into_iter().enumerate().map(|(column, contender)| {
        let (run, result) = contender
            .filter(|(_, result)| kind != Kind::Stringified || column < 2 || result.is_ok())?;
        let agrees = if kind == Kind::Mistakes {
            result.is_err()
        } else {
            result.is_ok() && result == expected
        };
        assert!(agrees, "{name}: {} gives {result:?}", COLUMNS[column]);
        Some(run)
    });
    Workload {
        name,
        kind,
        bytes: input.len(),
        baseline,
        contenders: checked.collect(),
    }
}
