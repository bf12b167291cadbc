//! Types whose `JsonSchema` is not the one that riffer knows, as is any without the feature `schemars`.

use riffer_runtime::ToolParams;
use schemars08::JsonSchema;
use schemars08::r#gen::SchemaGenerator;
use schemars08::schema::Schema;
use serde::Deserialize;
use serde_json::json;

const MOST: u32 = 9;
static CODE: &str = "^[A-Z]+$";

fn sample() -> &'static str {
    "AB"
}

fn points(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<Vec<Point>>()
}

#[derive(Deserialize, JsonSchema)]
#[schemars(crate = "schemars08")]
struct Point {
    x: bool,
}

#[derive(Deserialize, JsonSchema, ToolParams)]
#[schemars(crate = "schemars08", description = "Plots.")]
struct Plot {
    #[schemars(
        regex = "CODE",
        example = "sample",
        example = "self::sample",
        length(max = "MOST")
    )]
    code: String,
    #[schemars(regex(path = "CODE"), phone)]
    phone: String,
    #[schemars(range(min = 1, max = "MOST"))]
    size: i64,
    #[riffer(serde)]
    #[schemars(schema_with = "points")]
    points: Vec<Point>,
    #[riffer(serde)]
    origin: Point,
    #[schemars(with = "Point")]
    label: String,
}

#[test]
fn its_spellings_and_functions_are_understood() {
    let point =
        json!({"type": "object", "properties": {"x": {"type": "boolean"}}, "required": ["x"]});
    let expected = json!({
        "code": {"type": "string", "pattern": CODE, "maxLength": 9, "examples": ["AB", "AB"]},
        "phone": {"type": "string", "pattern": CODE, "format": "phone"},
        "size": {"type": "integer", "minimum": 1, "maximum": 9},
        "points": {"type": "array", "items": point},
        "origin": {},
        "label": {"type": "string"},
    });
    assert_eq!(Plot::schema()["properties"], expected);
    assert_eq!(Plot::schema()["description"], "Plots.");
}
