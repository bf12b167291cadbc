//! Hostile input ends with the right result or with short feedback. `benches/` times the same inputs at scale.

use riffer_runtime::{Input, Options, ToolParams};
use serde_json::{Value, json};

#[path = "../support/hostile/mod.rs"]
mod hostile;

use hostile::arguments::{Node, Tagged, Untagged};

#[test]
fn hostile_input_ends_as_expected_on_a_small_stack() {
    let run = || {
        for case in hostile::cases() {
            assert_eq!(
                case.run(&(case.input)(case.size / 50)),
                Ok(()),
                "{}",
                case.name
            );
        }
    };
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn the_depth_limit_is_exact_for_every_recursive_shape() {
    #[derive(ToolParams)]
    #[riffer(allow_unknown_fields)]
    struct Lax {}
    fn check<T: ToolParams>(open: &str, innermost: &str, close: &str) {
        let nested =
            |levels: usize| open.repeat(levels - 1) + innermost + &close.repeat(levels - 1);
        assert_eq!(T::from_json(&nested(128)).err(), None, "{open}");
        assert_eq!(
            T::from_json(&nested(129)).err().unwrap().to_string(),
            "arguments: nested deeper than 128 levels"
        );
        let too_deep = Value::from_input(&nested(129), &Options::new().max_depth(129))
            .unwrap()
            .value;
        assert_eq!(
            T::from_value(&too_deep).err().unwrap().to_string(),
            "arguments: nested deeper than 128 levels"
        );
    }
    let run = || {
        check::<Value>(r#"{"a":"#, "[]", "}");
        check::<Node>(r#"{"next":"#, "{}", "}");
        check::<Lax>(r#"{"unknown":"#, "{}", "}");
        check::<Tagged>(r#"{"next":"#, r#"{"kind":"end"}"#, r#","kind":"link"}"#);
        check::<Untagged>(r#"{"right":"#, "[]", "}");
    };
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn depth_counts_on_through_decoded_strings() {
    let read =
        |depth| Vec::<Vec<Vec<u8>>>::from_input(r#"["[[1]]"]"#, &Options::new().max_depth(depth));
    assert_eq!(read(3).unwrap().value, [[[1]]]);
    assert_eq!(
        read(2).unwrap_err().to_string(),
        "arguments: nested deeper than 2 levels"
    );
}

#[test]
fn max_bytes_applies_to_text_only() {
    let options = Options::new().max_bytes(3);
    let read = |input: Input<'_>| {
        Vec::<u8>::from_input(input, &options)
            .map(|parsed| parsed.value)
            .map_err(|error| error.to_string())
    };
    assert_eq!(read(Input::Json("[1]")), Ok(vec![1]));
    assert_eq!(
        read(Input::Json("[12]")),
        Err("arguments: larger than 3 bytes".into())
    );
    assert_eq!(
        read(Input::Reply("[12]")),
        Err("reply: larger than 3 bytes".into())
    );
    assert_eq!(read(Input::Value(&json!([1, 2, 3]))), Ok(vec![1, 2, 3]));
}

#[test]
fn a_hundred_recoveries_and_ignored_keys_are_kept() {
    let input = json!(vec![json!({"items": "[]", "why": null}); 150]);
    let parsed = Vec::<Node>::from_input(&input, &Options::new()).unwrap();
    assert_eq!(
        (
            parsed.value.len(),
            parsed.recoveries.len(),
            parsed.ignored.len()
        ),
        (150, 100, 100)
    );
}
