//! What `Validated` and `Lossless` log. A process has one logger, so this is a test program of its own.

use std::sync::Mutex;

use log::{LevelFilter, Log, Metadata, Record};
use riffer_runtime::{Lossless, ToolParams, Validated};
use serde::Deserialize;
use serde_json::json;

struct Lines(Mutex<Vec<String>>);

impl Log for Lines {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        assert!(record.target().starts_with("riffer"));
        self.0
            .lock()
            .unwrap()
            .push(format!("{} {}", record.level(), record.args()));
    }

    fn flush(&self) {}
}

#[derive(ToolParams)]
struct Send {
    pins: Vec<u32>,
}

#[test]
fn recoveries_and_skipped_keys_are_logged_without_values_and_only_if_asked() {
    static LINES: Lines = Lines(Mutex::new(Vec::new()));
    log::set_logger(&LINES).unwrap();

    let allocations = |arguments| {
        let plain = allocation_counter::measure(|| {
            drop(Send::from_value(
                &Deserialize::deserialize(&arguments).unwrap(),
            ))
        });
        let bridged =
            allocation_counter::measure(|| drop(Validated::<Send>::deserialize(&arguments)));
        (bridged.count_total, plain.count_total)
    };
    let (bridged, plain) = allocations(json!({"pins": "[1234]", "_meta": "secret"}));
    assert_eq!(bridged, plain);

    log::set_max_level(LevelFilter::Info);
    assert_eq!(
        Validated::<Send>::deserialize(json!({"pins": [1234]}))
            .unwrap()
            .pins,
        [1234]
    );
    Validated::<Send>::deserialize(json!({"pins": "[1234]", "_meta": "secret"})).unwrap();
    Lossless::<Send>::deserialize(json!({"pins": ["1234"], "a\nb": null})).unwrap();
    let expected = [
        "INFO logging::Send: recovered stringified_array at pins",
        "WARN logging::Send: ignored the unknown key _meta",
        "INFO logging::Send: recovered stringified_scalar at pins[0]",
        r#"WARN logging::Send: ignored the unknown key ["a\nb"]"#,
    ];
    assert_eq!(*LINES.0.lock().unwrap(), expected);
}
