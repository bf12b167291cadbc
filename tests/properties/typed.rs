//! Derived types, against serde and against themselves.

use std::collections::BTreeSet;
use std::fmt::Debug;

use riffer_runtime::{Error, Input, IssueKind, Options, Parsed, Recover, ToolParams};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::tools::{Loose, Note, Outline};
use crate::{Rng, generate, rounds};

const LEVELS: [Recover; 3] = [Recover::Nothing, Recover::Arrays, Recover::Lossless];

trait Subject: ToolParams + Serialize + DeserializeOwned + PartialEq + Debug {}
impl<T: ToolParams + Serialize + DeserializeOwned + PartialEq + Debug> Subject for T {}

fn read<'a, T: Subject>(input: impl Into<Input<'a>>, level: Recover) -> Result<Parsed<T>, Error> {
    T::from_input(input, &Options::new().recover(level))
}

/// Valid calls, each with a generator to go on with.
fn calls<T: Subject>(count: u64) -> impl Iterator<Item = (Value, Rng)> {
    let schema = T::schema();
    rounds(count).map(move |mut rng| (generate::instance(&mut rng, &schema), rng))
}

fn damaged_calls<T: Subject>() -> impl Iterator<Item = Value> {
    calls::<T>(1500).map(|(mut call, mut rng)| {
        (0..=rng.below(3)).for_each(|_| generate::damage(&mut rng, &mut call));
        call
    })
}

macro_rules! for_each_type {
    ($($property:ident)*) => {
        mod holds {
            $(
                #[test]
                fn $property() {
                    super::$property::<super::Note>();
                    super::$property::<super::Outline>();
                    super::$property::<super::Loose>();
                }
            )*
        }
    };
}

for_each_type! {
    what_serde_writes_is_read_back_without_recovery
    every_proper_prefix_is_truncated
    stringifying_arrays_changes_nothing
    raising_the_level_never_changes_valid_input
    a_value_reads_like_its_text
}

fn what_serde_writes_is_read_back_without_recovery<T: Subject>() {
    for (call, _) in calls::<T>(300) {
        let value = T::from_value(&call).unwrap();
        let text = serde_json::to_string(&value).unwrap();
        for level in LEVELS {
            let parsed = read::<T>(&text, level).unwrap();
            assert_eq!(
                (&parsed.value, parsed.recoveries, parsed.ignored),
                (&value, vec![], vec![]),
                "{text}"
            );
        }
        // serde cannot read a number through `flatten` or a tag once it is kept as text.
        if serde_json::from_str::<Value>("1e400").is_err() {
            assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value, "{text}");
        }
    }
}

fn every_proper_prefix_is_truncated<T: Subject>() {
    for (mut call, mut rng) in calls::<T>(12) {
        stringify_some_arrays(&mut rng, &mut call);
        let text = if rng.one_in(4) {
            format!("{call:#}")
        } else {
            call.to_string().replace('😀', r"\ud83d\ude00")
        };
        for (end, _) in text.char_indices().skip(1) {
            let error = read::<T>(&text[..end], *rng.pick(&LEVELS)).unwrap_err();
            let kinds: Vec<_> = error.issues().iter().map(|issue| issue.kind()).collect();
            assert_eq!(
                (kinds, error.omitted()),
                (vec![IssueKind::Truncated], 0),
                "{}",
                &text[..end]
            );
        }
    }
}

/// Inner arrays first, so that strings end up inside strings. A free-form value is never decoded.
fn stringify_some_arrays(rng: &mut Rng, call: &mut Value) -> bool {
    let mut any = false;
    for pointer in generate::pointers(call)
        .iter()
        .rev()
        .filter(|pointer| !pointer.starts_with("/extra"))
    {
        let place = call.pointer_mut(pointer).unwrap();
        if place.is_array() && rng.one_in(2) {
            *place = place.to_string().into();
            any = true;
        }
    }
    any
}

fn stringifying_arrays_changes_nothing<T: Subject>() {
    for (mut call, mut rng) in calls::<T>(300) {
        let expected = T::from_value(&call).unwrap();
        let changed = stringify_some_arrays(&mut rng, &mut call);
        let parsed = read::<T>(&call.to_string(), Recover::Arrays).unwrap();
        assert_eq!(
            (parsed.value, !parsed.recoveries.is_empty()),
            (expected, changed),
            "{call}"
        );
    }
}

fn raising_the_level_never_changes_valid_input<T: Subject>() {
    let mut compared = 0;
    for call in damaged_calls::<T>() {
        for pair in LEVELS.windows(2) {
            if let Some(lower) = read::<T>(&call, pair[0])
                .ok()
                .filter(|parsed| parsed.ignored.is_empty())
            {
                assert_eq!(
                    read::<T>(&call, pair[1]).unwrap().value,
                    lower.value,
                    "{call}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

fn a_value_reads_like_its_text<T: Subject>() {
    let issues = |error: Error| {
        assert!(!error.issues().is_empty());
        error
            .issues()
            .iter()
            .map(|issue| format!("{issue:?}"))
            .collect::<BTreeSet<_>>()
    };
    for call in damaged_calls::<T>() {
        for level in LEVELS {
            assert_eq!(
                read::<T>(&call, level).map_err(issues),
                read::<T>(&call.to_string(), level).map_err(issues),
                "{call}"
            );
        }
    }
}
