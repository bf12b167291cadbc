//! A tool's schema in the plain subset, with what a client needs of the original.

use riffer_runtime::Provider;
use riffer_runtime::dynamic::Tool;
use serde_json::Value;

use crate::digits;

/// It makes a client copy an argument into an HTTP header, without which the server refuses the call.
const HEADER: &str = "x-mcp-header";

/// `None` if the schema cannot be loaded, or would lose digits or a header.
pub fn plain_schema(name: &str, json: &str) -> Option<String> {
    let given = serde_json::from_str(json).ok()?;
    let tool = Tool::new(name, "", &without_headers(&given)).ok()?;
    let mut plain = tool.definition(Provider::Mcp)["inputSchema"].take();
    restore_headers(&given, Some(&mut plain))?;
    digits::write_like(&plain, json)
}

/// The plain subset would turn them into descriptions.
fn without_headers(schema: &Value) -> Value {
    fn remove(schema: &mut Value) {
        if let Some(keywords) = schema.as_object_mut() {
            keywords.shift_remove(HEADER);
        }
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.values_mut().for_each(remove);
        }
    }
    let mut schema = schema.clone();
    remove(&mut schema);
    schema
}

/// MCP allows a header only on a property that has a `type` and is reached through `properties` alone.
fn restore_headers(given: &Value, mut plain: Option<&mut Value>) -> Option<()> {
    if let Some(header) = given.get(HEADER) {
        let plain = plain.as_mut()?.as_object_mut()?;
        if given.get("type").is_some() && !plain.contains_key("type") {
            return None;
        }
        plain.insert(HEADER.into(), header.clone());
    }
    for (name, property) in given["properties"].as_object().into_iter().flatten() {
        let plain_properties = plain.as_mut().and_then(|plain| plain.get_mut("properties"));
        restore_headers(property, plain_properties.and_then(|all| all.get_mut(name)))?;
    }
    Some(())
}
