//! Reads Gemma's `call:NAME{key:<|"|>text<|"|>}`, and writes its arguments as JSON.

use serde_json::Value;

use super::cursor::Cursor;
use super::layout::Pair;
use super::written::{Arguments, Call};
use crate::json::string_length;

const QUOTE: &str = "<|\"|>";

/// Reads from `call:` to the call's end. `None` if that does not start here.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>, call: Pair) -> Option<Call<'a>> {
    cursor.eat("call:").then_some(())?;
    let name = cursor.name();
    let json = cursor.sees("{").then(|| object(cursor)).flatten();
    let arguments = match json {
        Some(json) if cursor.eat(call.1) || cursor.rest().trim_start().is_empty() => {
            Arguments::Json(json.into())
        }
        _ if cursor.ends_within(QUOTE) || cursor.ends_within(call.1) => cursor.cut(),
        _ => {
            cursor.skip_call(call, |_| true);
            Arguments::Malformed
        }
    };
    Some((name, arguments))
}

/// Passes an object. If it has no end, stops at the next marker outside a string.
fn object(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut json = String::new();
    let mut depth = 0;
    while depth > 0 || json.is_empty() {
        cursor.skip_space();
        let rest = cursor.rest();
        if cursor.eat(QUOTE) {
            let Some(text) = cursor.until(QUOTE) else {
                cursor.cut();
                return None;
            };
            json += &Value::from(text).to_string();
            continue;
        }
        let length = match rest.chars().next().filter(|c| *c != '<')? {
            '"' => string_length(rest)?,
            '{' | '[' => {
                depth += 1;
                1
            }
            '}' | ']' => {
                depth -= 1;
                1
            }
            ',' | ':' => 1,
            _ => rest.find(|c| "{}[],:<\"".contains(c)).unwrap_or(rest.len()),
        };
        let token = &rest[..length];
        cursor.offset += length;
        if cursor.sees(":") && !token.starts_with('"') {
            json += &Value::from(token.trim_end()).to_string();
        } else {
            json += token;
        }
    }
    Some(json)
}
