//! Narrows a reply's candidates to the answer. Failing validation is never a reason to drop one, or an example
//! would replace a wrong answer.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;

use crate::data::Pick;
use crate::error::Problem;
use crate::json::{Cursor, Kind, Scan};
use crate::shape::Outline;
use crate::support::names::near_miss;

/// Drops the candidates that cannot be the answer, unless the reply has only one value.
pub(super) fn drop_impossible(text: &str, mut candidates: Vec<Range<usize>>, shape: &dyn Outline) -> Vec<Range<usize>> {
    if differ(text, &candidates) {
        candidates.retain(|candidate| can_be_answer(&text[candidate.clone()], shape));
    }
    candidates
}

pub(super) fn pick(text: &str, candidates: &[Range<usize>], pick: Pick) -> Result<Range<usize>, Problem> {
    let chosen = match pick {
        Pick::Last => candidates.last(),
        Pick::Only if differ(text, candidates) => {
            return Err(Problem::Ambiguous(forms(text, candidates).collect::<HashSet<_>>().len()));
        }
        Pick::Only | Pick::First => candidates.first(),
    };
    chosen.cloned().ok_or(Problem::NotFound)
}

fn can_be_answer(json: &str, shape: &dyn Outline) -> bool {
    if shape.is_sequence() {
        return json.starts_with('[');
    }
    if is_schema(json) && !shape.any_key(&|name| matches!(name, "properties" | "items" | "$schema")) {
        return false;
    }
    let has_closed_keys = shape.is_object() && !shape.takes_any_key();
    let is_empty_object = json.starts_with('{') && json[1..].trim_start().starts_with('}');
    let is_own_key = |key: &str| shape.any_key(&|name| near_miss(key, name));
    !has_closed_keys || is_empty_object || has_key(&mut Cursor::new(json, 0), &is_own_key) != Ok(false)
}

fn is_schema(json: &str) -> bool {
    if !["\"properties\"", "\"items\"", "\"$schema\""].iter().any(|key| json.contains(key)) {
        return false;
    }
    let Ok(value) = serde_json::from_str::<Value>(json) else { return false };
    // An answer that was dressed up as a schema has values where a schema has more schemas.
    let describes_fields = value["properties"].as_object().is_some_and(|fields| fields.values().all(Value::is_object));
    match value["type"].as_str() {
        Some("object") if describes_fields => true,
        Some("array") => value["items"].is_object(),
        _ if value["$schema"].is_string() => {
            value["$schema"].as_str().is_some_and(|uri| uri.contains("json-schema.org"))
        }
        _ => describes_fields && value["required"].is_array(),
    }
}

/// Whether any key at any depth passes `test`. The scan has already limited the depth.
fn has_key(cursor: &mut Cursor<'_>, test: &impl Fn(&str) -> bool) -> Scan<bool> {
    let kind = cursor.peek()?;
    if !matches!(kind, Kind::Array | Kind::Object) {
        return cursor.skip(0).map(|()| false);
    }
    cursor.open();
    let mut first = true;
    while if kind == Kind::Array { cursor.next_item(first)? } else { cursor.next_member(first)? } {
        if (kind == Kind::Object && test(cursor.key()?)) || has_key(cursor, test)? {
            return Ok(true);
        }
        first = false;
    }
    Ok(false)
}

fn differ(text: &str, candidates: &[Range<usize>]) -> bool {
    let mut forms = forms(text, candidates);
    candidates.len() > 1 && forms.next().is_some_and(|first| forms.any(|form| form != first))
}

fn forms(text: &str, candidates: &[Range<usize>]) -> impl Iterator<Item = Option<String>> {
    candidates
        .iter()
        .map(|candidate| &text[candidate.clone()])
        .map(|json| canonical(json, &mut Cursor::new(json, 0)).ok())
}

/// A form that two values share only if they differ in white space, escapes or the order of keys. Unlike a
/// `Value`, it loses neither digits nor repeated keys.
fn canonical(json: &str, cursor: &mut Cursor<'_>) -> Scan<String> {
    let mut parts = Vec::new();
    match cursor.peek()? {
        Kind::String => Ok(format!("{:?}", cursor.string()?)),
        Kind::Array => {
            cursor.open();
            while cursor.next_item(parts.is_empty())? {
                parts.push(canonical(json, cursor)?);
            }
            Ok(format!("[{}]", parts.join(",")))
        }
        Kind::Object => {
            cursor.open();
            while cursor.next_member(parts.is_empty())? {
                parts.push(format!("{:?}:", cursor.key()?) + &canonical(json, cursor)?);
            }
            parts.sort_unstable();
            Ok(format!("{{{}}}", parts.join(",")))
        }
        _ => {
            let start = cursor.position();
            cursor.skip(0)?;
            let scalar = &json[start..cursor.position()];
            let has_plain_fraction = scalar.contains('.') && !scalar.contains(['e', 'E']);
            Ok(if has_plain_fraction { scalar.trim_end_matches('0').trim_end_matches('.') } else { scalar }.to_owned())
        }
    }
}
