//! The errors that providers report. Gateways pass on each other's, so every layout counts for all.

use crate::failure::Failure;
use crate::json::{Json, Object};

/// The error that a body, an event or a part of one reports.
pub(super) fn find(body: &Object<'_>) -> Option<Failure> {
    body.members().find_map(|(key, value)| match key {
        "error" if !matches!(value.raw(), "null" | "false" | "{}" | "\"\"") => {
            Some(read(value, body))
        }
        "type" | "object" if value.raw() == "\"error\"" => Some(read(
            body.get("error").or(body.get("message")).unwrap_or(value),
            body,
        )),
        "x_groq" => Some(read(value.object()?.get("error")?, body)),
        // MiniMax's, in which the code 0 is success.
        "base_resp" => {
            let status = value.object()?;
            let code = status.get("status_code")?.raw();
            let message = status.string("status_msg").unwrap_or(value.raw());
            (code != "0").then(|| Failure::reported(&[code], message))
        }
        _ if key.ends_with("Exception") && !value.is_null() => {
            Some(Failure::reported(&[key], message(value)))
        }
        _ => None,
    })
}

/// Bedrock's error bodies, and those of servers built on FastAPI. In a response, these keys mean something else.
pub(super) fn find_bare(body: &Object<'_>) -> Option<Failure> {
    let mut messages = ["message", "Message"]
        .into_iter()
        .filter_map(|key| body.get(key));
    let message = messages.find(|message| message.string().is_some());
    Some(read(message.or(body.get("detail"))?, body))
}

/// An error is an object with its codes, or a message with the codes beside it.
pub(super) fn read(error: Json<'_>, body: &Object<'_>) -> Failure {
    let holder = error.object().unwrap_or(*body);
    let values = ["code", "type", "status", "__type"].map(|key| holder.get(key));
    let words = values.iter().flatten().filter_map(|code| code.string());
    let numbers = values.iter().flatten().map(|code| code.raw());
    let numbers = numbers.filter(|code| code.parse::<u32>().is_ok());
    let codes: Vec<_> = words
        .filter(|code| !matches!(*code, "" | "error"))
        .chain(numbers)
        .collect();

    // OpenRouter says only "Provider returned error", and puts that provider's own beside it.
    match holder
        .object("metadata")
        .and_then(|metadata| metadata.string("raw"))
    {
        Some(cause) => Failure::reported(&codes, &format!("{}: {cause}", message(error))),
        None => Failure::reported(&codes, message(error)),
    }
}

fn message(error: Json<'_>) -> &str {
    let message = error.string().or_else(|| error.object()?.string("message"));
    message.unwrap_or(error.raw())
}
