//! Writes the parameters in tags as JSON. Only the schema tells whether `007` or `true` is a string.

use riffer_runtime::dynamic::Schema;
use serde_json::{Value, json};

use super::written::Parameter;
use crate::json::validate;

/// `None` for a value without a reading. A key that comes twice is left to the reader.
pub(super) fn write_json(parameters: &[Parameter<'_>], schema: &Value) -> Option<String> {
    let schema = Schema::new(if schema.is_null() {
        &Value::Bool(true)
    } else {
        schema
    })
    .ok()?;
    let member = |parameter: &Parameter<'_>| {
        Some(format!(
            "{}:{}",
            json!(parameter.key),
            value(parameter, &schema)?
        ))
    };
    let members: Vec<_> = parameters.iter().map(member).collect::<Option<_>>()?;
    Some(format!("{{{}}}", members.join(",")))
}

fn value(parameter: &Parameter<'_>, schema: &Schema) -> Option<String> {
    let takes = |sample: Value| schema.takes_type(parameter.key, &sample);
    let as_string = || json!(parameter.value).to_string();
    let spelled = match parameter.value.trim() {
        "True" => Some("true"),
        "False" => Some("false"),
        "None" => Some("null"),
        other => validate(other).ok(),
    };
    let takes_string = takes(json!(""));
    let is_meant = |json: &&str| match json.as_bytes()[0] {
        // In a string, white space is data.
        _ if takes_string && parameter.value.trim() != parameter.value => false,
        b'"' => false,
        b'{' => takes(json!({})),
        b'[' => takes(json!([])),
        b'n' => takes(Value::Null),
        b't' | b'f' => takes(json!(true)),
        // Where a string will do, `1.0` is a version and no integer.
        _ if takes_string && json.contains(['.', 'e', 'E']) => takes(json!(0.5)),
        _ => takes(json!(1)),
    };
    match parameter.is_string {
        Some(true) => Some(as_string()),
        // Broken JSON in a string gets the reader's recoveries and messages, unless it would pass for a string.
        Some(false) => spelled
            .map(Into::into)
            .or_else(|| (!takes_string).then(as_string)),
        None => Some(spelled.filter(is_meant).map_or_else(as_string, Into::into)),
    }
}
