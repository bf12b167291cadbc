//! The errors that providers report. Gateways pass on each other's, so every layout counts for all.

use crate::failure::Failure;
use crate::json::Json;

/// The error that a body, an event or a part of one reports.
pub(super) fn find(body: Json<'_>) -> Option<Failure> {
    body.members()
        .find_map(|(key, value)| match (key, value.raw) {
            ("error", "null" | "false" | "{}" | "\"\"") => None,
            ("error", _) => Some(read(value, body)),
            ("type" | "object", "\"error\"") => Some(read(
                body.get("error").or(body.get("message")).or(value),
                body,
            )),
            ("x_groq", _) => Some(Failure::reported(&[], value.string("error")?)),
            // MiniMax's, in which the code 0 is success.
            ("base_resp", raw) => match value.get("status_code").raw {
                "0" | "null" => None,
                code => Some(Failure::reported(
                    &[code],
                    value.string("status_msg").unwrap_or(raw),
                )),
            },
            _ if key.ends_with("Exception") && !value.is_null() => {
                Some(Failure::reported(&[key], message(value)))
            }
            _ => None,
        })
}

/// Bedrock's error bodies, and those of servers built on FastAPI. In a response, these keys mean something else.
pub(super) fn find_bare(body: Json<'_>) -> Option<Failure> {
    let (_, error) = body.members().find(|(key, value)| match *key {
        "message" | "Message" => value.as_str().is_some_and(|text| !text.is_empty()),
        "detail" => !value.is_null(),
        _ => false,
    })?;
    Some(read(error, body))
}

/// An error is an object with its codes, or a message with the codes beside it.
pub(super) fn read(error: Json<'_>, body: Json<'_>) -> Failure {
    let holder = if error.is_object() { error } else { body };
    let values = ["code", "type", "status", "__type"].map(|key| holder.get(key));
    let words = values
        .iter()
        .filter_map(|code| code.as_str())
        .filter(|code| !matches!(*code, "" | "error"));
    let numbers = values
        .iter()
        .map(|code| code.raw)
        .filter(|code| code.parse::<u32>().is_ok());
    let codes: Vec<_> = words.chain(numbers).collect();

    // OpenRouter says only "Provider returned error", and puts that provider's own beside it.
    match holder.get("metadata").string("raw") {
        Some(cause) => Failure::reported(&codes, &format!("{}: {cause}", message(error))),
        None => Failure::reported(&codes, message(error)),
    }
}

fn message(error: Json<'_>) -> &str {
    error
        .as_str()
        .or(error.string("message"))
        .unwrap_or(error.raw)
}
