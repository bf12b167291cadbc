//! Untrusted schemas, each loaded and then given a call.

use riffer_runtime::dynamic::Schema;
use riffer_runtime::serde_json::{self, Value};
use riffer_runtime::{Options, Recover};

use super::{Case, M, case, list, nest};

const EQUAL: &str = "came back equal";

/// The input is a schema, a line break and a call.
fn read(input: &str) -> String {
    let (schema, call) = input.split_once('\n').expect("two lines");
    let parse = |text: &str| {
        <Value as riffer_runtime::ToolParams>::from_input(text, &Options::new().max_depth(200))
            .expect("JSON")
            .value
    };
    match Schema::new(&parse(schema))
        .map(|schema| schema.read(call, &Options::new().recover(Recover::Lossless)))
    {
        Ok(Ok(parsed)) if parsed.value == parse(call) => EQUAL.into(),
        Ok(Ok(parsed)) => serde_json::to_string(&parsed.recoveries).expect("JSON"),
        Ok(Err(error)) => error.feedback_with_signature(),
        Err(error) => error.to_string(),
    }
}

fn each(count: usize, piece: &str) -> String {
    let pieces: Vec<_> = (0..count)
        .map(|n| {
            piece
                .replace('@', &n.to_string())
                .replace('+', &(n + 1).to_string())
        })
        .collect();
    pieces.join(",")
}

/// Definitions `d0` to `d{count}`, where `NEXT` refers to the one after. The root is `d0`, unless it is given.
fn chain(count: usize, link: &str, last: &str, root: &str) -> String {
    let links = each(
        count,
        &format!(
            r#""d@":{}"#,
            link.replace("NEXT", r##"{"$ref":"#/$defs/d+"}"##)
        ),
    );
    let root = if root.is_empty() {
        r##""$ref":"#/$defs/d0""##
    } else {
        root
    };
    format!(r#"{{{root},"$defs":{{{links},"d{count}":{last}}}}}"#)
}

fn items(schema: String, item: &str, count: usize) -> String {
    format!("{{\"items\":{schema}}}\n{}", list(item, count))
}

fn object(count: usize, more: &str) -> String {
    format!(
        r#"{{{more}"properties":{{{}}}}}"#,
        each(count, r#""name_@":{"type":"integer"}"#)
    )
}

const INTEGER: &str = r#"{"type":"integer"}"#;
const K: usize = 1000;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("schema: a loop of references", 50 * K, |n| chain(n, "NEXT", r##"{"$ref":"#"}"##, "") + "\n[1]", read, EQUAL),
    case("schema: a choice that fans out", 30 * K, |n| chain(n, r#"{"anyOf":[NEXT,NEXT]}"#, INTEGER, "") + "\ntrue", read, "expected integer, got boolean"),
    case("schema: a conjunction that fans out", 30 * K, |n| chain(n, r#"{"allOf":[NEXT,NEXT],"maximum":+}"#, INTEGER, "") + "\n2", read, "expected at most 1"),
    case("schema: properties that fan out", 20 * K, |n| chain(n, r#"{"properties":{"a":NEXT,"b":NEXT},"required":["a"]}"#, INTEGER, "") + "\n{\"a\":{}}", read, "a.a: missing required field"),
    case("schema: many ways into one chain", 20 * K, |n| chain(n, r#"{"anyOf":[{"const":@},NEXT]}"#, INTEGER, &format!(r#""properties":{{{}}}"#, each(n, r##""p@":{"$ref":"#/$defs/d@"}"##))) + "\n{\"p0\":1}", read, EQUAL),
    case("schema: a product of choices", 20 * K, |n| format!("{{\"allOf\":[{}]}}\n1", each(n, r#"{"anyOf":[{"minimum":@},{"maximum":+}]}"#)), read, EQUAL),
    case("schema: a wide choice, many items", 30 * K, |n| items(format!("{{\"anyOf\":[{}]}}", each(n, r#"{"type":"integer","maximum":-+}"#)), "1", 10 * n), read, "too complex to read"),
    case("schema: a wide tagged choice, many items", 30 * K, |n| items(format!("{{\"anyOf\":[{}]}}", each(n, r#"{"type":"object","required":["t"],"properties":{"t":{"const":"@"}}}"#)), r#"{"t":"500"}"#, 3 * n), read, EQUAL),
    case("schema: 120 levels of overlapping choices", M / 2, |n| format!("{}\n{}", r##"{"type":"array","anyOf":[{"items":{"$ref":"#"},"maxItems":9999999},{"items":{"$ref":"#"}}]}"##, nest("[", &(list("[]", n / 3) + ",1"), "]", 120)), read, "too complex to read"),
    case("schema: 127 levels of recursive choices", M / 2, |n| format!("{}\n{}", r##"{"anyOf":[{"type":"object","required":["x"]},{"type":"object","properties":{"a":{"$ref":"#"}}},{"type":"string"}]}"##.replace(r#""required":["x"]"#, r#""additionalProperties":false"#), nest("{\"a\":", &format!("\"{}\"", "z".repeat(n / 10)), "}", 127)), read, EQUAL),
    case("schema: a wide object, many empty ones", 50 * K, |n| items(object(n, ""), "{}", 6 * n), read, EQUAL),
    case("schema: a wide object, many unknown keys", 50 * K, |n| format!("{}\n{{{}}}", object(n, ""), each(5 * n, r#""nome_of_@":0"#)), read, "too complex to read"),
    case("schema: many required keys, all missing", 50 * K, |n| items(format!("{{\"required\":[{}]}}", each(n, "\"k@\"")), "{}", 10 * n), read, "too complex to read"),
    case("schema: a long enum, many misses", 100 * K, |n| items(format!("{{\"enum\":[{}]}}", each(n, "\"name_@\"")), "\"nine\"", 2 * n), read, "too complex to read"),
    case("schema: many unique items", 200 * K, |n| format!("{{\"uniqueItems\":true}}\n[{},[0]]", each(n, "[@]")), read, "duplicate item"),
    case("schema: a huge pattern", M, |n| format!("{{\"pattern\":\"{}\"}}\n\"b\"", "(a{1000}){1000}|".repeat(n / 16)), read, EQUAL),
    case("schema: many patterns", 30 * K, |n| format!("{{\"prefixItems\":[{}]}}\n[]", each(n, r#"{"pattern":"^\\p{L}{1,50}@$"}"#)), read, EQUAL),
    case("schema: unchecked keywords under a long key", 50 * K, |n| format!("{{\"properties\":{{\"{}\":{{\"prefixItems\":{}}}}}}}\n1", "k".repeat(20 * n), list(r#"{"not":{}}"#, n)), read, EQUAL),
];
