//! Reads MCP's `CallToolResult`.

use serde_json::Value;

use crate::content::Content;

/// The parts of a result, and whether it is an error.
pub(crate) fn read(result: &Value) -> (Vec<Content>, bool) {
    // Python's SDK writes its members in snake case, unless it is told not to.
    let member = |key, alias| result.get(key).unwrap_or(&result[alias]);
    let structured = member("structuredContent", "structured_content");
    let content = match &result["content"] {
        Value::Array(parts) => parts.as_slice(),
        Value::Null if !structured.is_null() => &[],
        // Such as `input_required`, which is no result yet.
        _ => {
            let text = format!("The tool gave no result, but this: {result}");
            return (vec![Content::text(text)], true);
        }
    };
    let read = |part: &Value| read_part(part).unwrap_or_else(|| Content::json(part.clone()));
    let mut parts = Vec::new();
    for part in content {
        // Most APIs have no place for a file's name.
        let resource = &part["resource"];
        if resource["blob"].is_string()
            && let Some(uri) = resource["uri"].as_str()
        {
            parts.push(Content::text(format!("Resource {uri:?}")));
        }
        parts.push(read(part));
    }

    // Most servers give the structured content as text too.
    let texts = content.iter().filter_map(|part| part["text"].as_str());
    let mut values = texts.filter_map(|text| serde_json::from_str::<Value>(text).ok());
    if !structured.is_null() && !values.any(|value| value == *structured) {
        parts.push(Content::json(structured.clone()));
    }
    let is_error = !matches!(
        member("isError", "is_error"),
        Value::Null | Value::Bool(false)
    );
    (parts, is_error)
}

/// `None` for a link, and for a part that is unknown or malformed.
fn read_part(part: &Value) -> Option<Content> {
    let mime = |holder: &Value| {
        holder["mimeType"]
            .as_str()
            .or(holder["mime_type"].as_str())
            .unwrap_or_default()
            .to_owned()
    };
    let resource = &part["resource"];
    Some(match part["type"].as_str()? {
        "text" => Content::text(part["text"].as_str()?),
        kind @ ("image" | "audio") => Content::file(kind, &mime(part), part["data"].as_str()?),
        "resource" => {
            let uri = resource["uri"].as_str().unwrap_or("resource");
            match resource["blob"].as_str() {
                Some(blob) => Content::file(uri, &mime(resource), blob),
                None => Content::text(format!("{uri:?}:\n{}", resource["text"].as_str()?)),
            }
        }
        _ => return None,
    })
}
