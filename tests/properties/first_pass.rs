//! The first pass against the full reader, over every pair of a container and a type inside it.

#![expect(dead_code, reason = "values are compared through `Debug`")]

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;
use std::num::NonZeroI8;

use riffer_runtime::__private::first_pass::alone;
use riffer_runtime::{Input, Options, Recover, ToolParams, ToolSet, UnknownKeys};
use serde_json::Value;

use crate::tools::{
    Action, Change, Filter, Loose, Mode, Note, Nothing, Numbers, Outline, Part, Step, Target,
};
use crate::{Rng, generate, rounds};

#[derive(Debug, ToolParams)]
struct Fields<T> {
    #[serde(alias = "old")]
    id: T,
    a_key_that_is_too_long_to_be_compared_in_place: Option<T>,
    #[serde(rename = "sixteen\tor more", default)]
    escaped: Vec<T>,
    #[riffer(default = 7, max = 9)]
    between_16_and_32_bytes: u8,
}

#[derive(Debug, ToolParams)]
enum External<T> {
    Unit,
    #[serde(alias = "Old")]
    Newtype(T),
    Tuple(T, bool),
    Struct {
        value: T,
    },
}

#[derive(Debug, ToolParams)]
#[serde(tag = "a_tag")]
enum Internal<T> {
    Unit,
    Struct { value: T },
    Newtype(Box<Fields<T>>),
    Map(BTreeMap<String, u8>),
}

#[derive(Debug, ToolParams)]
#[serde(tag = "a_tag", content = "content")]
enum Adjacent<T> {
    Unit,
    Newtype(T),
    Struct { value: Option<T> },
}

#[derive(Debug, ToolParams)]
struct Bounded {
    #[riffer(min = 0.1, max = 0.7)]
    single: Option<f32>,
    #[riffer(min = -1.5, max = 3)]
    double: Option<f64>,
    #[riffer(max = 5.5)]
    narrowed: Option<Small>,
    #[riffer(min_len = 2, max_len = 3, none_if = ["az"])]
    text: Option<String>,
    #[riffer(min_len = 2, one_or_many)]
    set: Option<BTreeSet<bool>>,
    #[riffer(max_len = 1, empty_as_none)]
    map: Option<BTreeMap<String, ()>>,
}

#[derive(Debug, ToolParams)]
struct Small(#[riffer(min = 2, max = 8)] u8);

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "-0", "-0.0", "0.1", "0.7", "5.0", "5e0", "1E2", "01", "1.", "-", "1e400", "1e-400", "3.4028236e38", "16777217",
    "1.0000000596046448", "1.00000005960464477539062500001", "9007199254740993", "0.30000000000000004", "255", "256",
    "123456789012345.6", "18446744073709551615", "18446744073709551616", "-9223372036854775809", "1e-45",
    "340282366920938463463374607431768211455",
];

/// Writes a value as a careless model might: with any spacing and key order, and with odd numbers and keys.
fn write(rng: &mut Rng, value: &Value) -> String {
    let space = |rng: &mut Rng| *rng.pick(&["", "", " ", " ", "\n    ", "\t\r\n"]);
    let join = |rng: &mut Rng, parts: Vec<String>| {
        let parts: Vec<_> = parts
            .into_iter()
            .map(|part| [space(rng), &part, space(rng)].concat())
            .collect();
        parts.join(",") + if rng.one_in(60) { "," } else { "" }
    };
    match value {
        Value::Number(_) if rng.one_in(6) => (*rng.pick(NUMBERS)).to_owned(),
        Value::Array(items) => {
            let items = items.iter().map(|item| write(rng, item)).collect();
            format!("[{}]", join(rng, items))
        }
        Value::Object(members) => {
            let mut written = Vec::new();
            for (key, value) in members {
                for _ in 0..if rng.one_in(40) { 2 } else { 1 } {
                    let key = match rng.below(12) {
                        0 => {
                            Value::from(key.as_str())
                                .to_string()
                                .replace('a', r"\u0061")
                                + space(rng)
                        }
                        1 if key == "id" => r#""old""#.to_owned(),
                        _ => Value::from(key.as_str()).to_string(),
                    };
                    let value = if rng.one_in(20) {
                        "null".to_owned()
                    } else {
                        write(rng, value)
                    };
                    let place = if rng.one_in(4) {
                        rng.below(written.len() + 1)
                    } else {
                        written.len()
                    };
                    written.insert(place, format!("{key}:{}{value}", space(rng)));
                }
            }
            format!("{{{}}}", join(rng, written))
        }
        scalar => scalar.to_string(),
    }
}

fn options(rng: &mut Rng, text: &str) -> Options {
    let options =
        Options::new().recover(*rng.pick(&[Recover::Nothing, Recover::Arrays, Recover::Lossless]));
    match rng.below(10) {
        0 | 1 => options.max_depth(rng.below(5)),
        2 => options.max_bytes((text.len() + rng.below(2)).saturating_sub(1)),
        3 => options
            .one_or_many(true)
            .empty_as_none(true)
            .unknown_keys(UnknownKeys::Refuse),
        _ => options,
    }
}

/// Whether the first pass took the input. `Debug` tells `-0.0` from `0.0`, which `==` does not.
fn agrees<T: ToolParams + Debug>(input: Input<'_>, options: &Options) -> bool {
    let with = T::from_input(input, options);
    let without = T::from_input(input, &options.clone().__without_first_pass());
    assert_eq!(
        format!("{with:?}"),
        format!("{without:?}"),
        "{input:?} with {options:?}"
    );
    alone::<T>(input, options).is_some()
}

/// How many inputs the first pass took, as text and as a `Value`.
fn compare(mut schema: Value, agrees: &dyn Fn(Input<'_>, &Options) -> bool) -> [usize; 2] {
    // A seed gives the same calls with and without serde_json's `preserve_order`.
    schema.sort_all_objects();
    let mut taken = [0; 2];
    for mut rng in rounds(120) {
        let mut call = generate::instance(&mut rng, &schema);
        call.sort_all_objects();
        if rng.one_in(3) {
            generate::damage(&mut rng, &mut call);
        }
        let mut text = write(&mut rng, &call);
        match rng.below(20) {
            0 => text.truncate(text.floor_char_boundary(rng.below(text.len()))),
            1 => text += *rng.pick(&[" ", "}", ",", "1"]),
            _ => {}
        }
        let options = options(&mut rng, &text);
        taken[0] += usize::from(agrees(Input::Json(&text), &options));
        let value = text.parse().unwrap_or(call);
        taken[1] += usize::from(agrees(Input::Value(&value), &options));
        if let Value::Object(members) = &value {
            agrees(Input::Object(members), &options);
        }
    }
    taken
}

#[track_caller]
fn check<T: ToolParams + Debug>(at_least: usize) {
    let taken = compare(T::schema(), &agrees::<T>);
    assert!(
        taken.iter().all(|count| *count >= at_least),
        "{} was taken {taken:?} times",
        std::any::type_name::<T>()
    );
}

fn check_in_each_container<T: ToolParams + Debug>() {
    check::<T>(10);
    check::<Fields<T>>(5);
    check::<(Option<T>, [T; 2], VecDeque<T>, BTreeMap<String, T>)>(1);
    check::<Vec<(External<T>, Internal<T>, Adjacent<T>)>>(10);
}

#[test]
fn both_readers_agree_on_scalars() {
    check_in_each_container::<u8>();
    check_in_each_container::<f32>();
    check_in_each_container::<f64>();
    check_in_each_container::<String>();
    check::<Vec<(i64, u64, i128, u128)>>(10);
    check::<(NonZeroI8, char, bool, ())>(10);
}

#[test]
fn both_readers_agree_on_nested_types() {
    check_in_each_container::<Value>();
    check_in_each_container::<Bounded>();
    check_in_each_container::<External<Mode>>();
    check::<Vec<Internal<Internal<u8>>>>(10);
    check::<Vec<Adjacent<Adjacent<u8>>>>(10);
    check::<(Change, Action)>(5);
    check::<(Numbers, Nothing)>(5);
    check::<Vec<Part>>(10);
    check::<Vec<Step>>(10);
    check::<Outline>(1);
    check::<Vec<Filter>>(10);
}

#[test]
fn both_readers_agree_where_the_first_pass_gives_up() {
    check::<Note>(0);
    check::<Loose>(0);
    check::<Vec<Target>>(0);
}

#[test]
fn both_readers_agree_on_a_tool_set() {
    #[derive(Debug, ToolSet)]
    enum Inner {
        Ping,
        Draw { size: Small, mode: Option<Mode> },
    }
    #[derive(Debug, ToolSet)]
    enum Tools {
        Measure(Bounded),
        #[riffer(flatten)]
        Inner(Inner),
        Walk(Outline),
    }
    for tool in Tools::tools() {
        let taken = compare(tool.schema(), &|input, options| {
            let with = Tools::from_call_with(tool.name(), input, options);
            let without =
                Tools::from_call_with(tool.name(), input, &options.clone().__without_first_pass());
            assert_eq!(
                format!("{with:?}"),
                format!("{without:?}"),
                "{input:?} with {options:?}"
            );
            with.is_ok()
        });
        assert!(
            taken.iter().all(|count| *count >= 5),
            "{} was read {taken:?} times",
            tool.name()
        );
    }
}
