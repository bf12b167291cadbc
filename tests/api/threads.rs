//! What a server needs in order to share riffer's types between tasks.

use riffer_runtime::dynamic::{Call, Schema, Tool, Toolbox};
use riffer_runtime::stream::Preview;
use riffer_runtime::{Error, Options, Parsed, SchemaError, verdict};
use serde_json::json;

const _: () = {
    const fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(
        Error,
        SchemaError,
        Options,
        Parsed<Call>,
        Preview,
        riffer_runtime::Tool,
    )>();
    is_shared::<(
        Schema,
        Tool,
        Toolbox,
        verdict::Reader<bool>,
        verdict::VerdictError,
    )>();
};

#[test]
fn threads_share_a_pattern_that_is_compiled_at_its_first_use() {
    let schema = Schema::new(&json!({"type": "string", "pattern": "^a+$"})).unwrap();
    let read = |json| {
        schema
            .read(json, &Options::new())
            .map(|parsed| parsed.value)
            .map_err(|error| error.to_string())
    };
    let results = std::thread::scope(|scope| {
        [r#""aa""#, r#""ab""#]
            .map(|json| scope.spawn(move || read(json)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(
        results,
        [
            Ok(json!("aa")),
            Err("arguments: expected a string matching ^a+$".to_owned())
        ]
    );
}
