//! The errors that providers report. Gateways pass on each other's, so every layout counts for all.

use crate::json::{Json, Object};

/// The error that a body, an event or a part of one reports.
pub(super) fn message(body: &Object<'_>) -> Option<String> {
    body.members().find_map(|(key, value)| match key {
        "error" if !matches!(value.raw(), "null" | "false" | "{}" | "\"\"") => {
            Some(describe(value))
        }
        "type" | "object" if value.raw() == "\"error\"" => Some(
            body.get("error")
                .or(body.get("message"))
                .map_or_else(|| "error".into(), describe),
        ),
        "x_groq" => value.object()?.string("error").map(Into::into),
        // MiniMax's, in which the code 0 is success.
        "base_resp" => {
            let status = value.object()?;
            (status.get("status_code")?.raw() != "0")
                .then(|| status.string("status_msg").unwrap_or(value.raw()).into())
        }
        _ if key.ends_with("Exception") && !value.is_null() => Some(describe(value)),
        _ => None,
    })
}

/// Bedrock's error bodies, and those of servers built on FastAPI. In a response, these keys mean something else.
pub(super) fn bare_message(body: &Object<'_>) -> Option<String> {
    let message = body.string("message").or(body.string("Message"));
    message.map(Into::into).or(body.get("detail").map(describe))
}

pub(super) fn describe(error: Json<'_>) -> String {
    let message = error.string().or_else(|| error.object()?.string("message"));
    message.unwrap_or(error.raw()).into()
}
