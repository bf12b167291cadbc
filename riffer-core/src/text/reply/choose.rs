//! Narrows a reply's candidates to the answer. Failing validation is never a reason to drop one, or an example
//! would replace a wrong answer.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;

use super::standing::{is_set_off, label, rivals};
use crate::data::Pick;
use crate::error::Problem;
use crate::json::{Cursor, Kind, Scan};
use crate::shape::RootFacts;
use crate::support::names::near_miss;
use crate::support::vectors::{retain, sort_by};
use crate::text::lexer::Token;

/// Drops the candidates that cannot be the answer, unless the reply has only one value.
pub(super) fn drop_impossible(candidates: &mut Vec<Token<'_>>, shape: &dyn RootFacts) {
    // A lone `{"town": "Oslo"}` stays, so that the reader can say which key it expected.
    if count_different(candidates) <= 1 {
        return;
    }
    // One misfit may stay too, which makes `Given [1, 2], the result is {"ids": [3, 4]}` ambiguous and not `[1, 2]`.
    let misfit = if shape.is_sequence() && ends_with_misshapen_list(candidates) {
        candidates.last().copied()
    } else {
        missing_part(candidates, shape)
    };
    let kept = misfit.map(|value| value.index);
    retain(candidates, &mut |candidate| {
        can_be_answer(candidate.text(), shape) || Some(candidate.index) == kept
    });
}

/// A value that could fill a field which the answer lacks. It is set off after the answer, or has the field's name as
/// its label: `{"summary": "One fault."} Findings: [{"line": 3}]`.
fn missing_part<'a>(candidates: &[Token<'a>], shape: &dyn RootFacts) -> Option<Token<'a>> {
    let answer = candidates
        .iter()
        .rfind(|candidate| can_be_answer(candidate.text(), shape))?;
    let keys = given_keys(answer.text()).ok()?;
    let could_fill = |part: &Token<'_>| {
        let kind = if part.text().starts_with('[') {
            Kind::Array
        } else {
            Kind::Object
        };
        let is_meant =
            |name: &str| part.index > answer.index || near_miss(label(*part).text(), name);
        shape.any_field_of(kind, &|name| {
            is_meant(name) && !keys.contains(&folded(name))
        })
    };
    let is_part = |part: &Token<'_>| {
        is_set_off(*part) && !can_be_answer(part.text(), shape) && !is_schema(part.text())
    };
    candidates
        .iter()
        .find(|part| is_part(part) && could_fill(part))
        .copied()
}

/// The keys of an object that are not `null`, in the form in which they are compared.
fn given_keys(json: &str) -> Scan<HashSet<String>> {
    let mut cursor = Cursor::new(json, 0).lenient(true);
    let mut keys = HashSet::new();
    let mut is_first = true;
    cursor.open();
    while cursor.next_member(std::mem::take(&mut is_first))? {
        let key = folded(cursor.key()?);
        if cursor.peek()? != Kind::Null {
            keys.insert(key);
        }
        cursor.skip(usize::MAX)?;
    }
    Ok(keys)
}

fn folded(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_lowercase()
}

/// Whether the last value may be the list that was asked for in the wrong shape, and every array only an example in a
/// sentence. That value may wrap a list, as `{"ids": [3]}` does, or be a lone item of one.
fn ends_with_misshapen_list(candidates: &[Token<'_>]) -> bool {
    let mut arrays = candidates
        .iter()
        .filter(|value| value.text().starts_with('['));
    let is_offered = arrays.clone().any(|&array| is_set_off(array));
    let takes_objects = arrays.any(|array| array.text()[1..].trim_start().starts_with(['{', ']']));
    let is_list = |json: &str| !is_schema(json) && (json.contains('[') || takes_objects);
    !is_offered && candidates.last().is_some_and(|last| is_list(last.text()))
}

/// The span of the answer. An aside is never picked, but one that rivals the answer makes the reply ambiguous.
pub(super) fn pick(
    candidates: &[Token<'_>],
    asides: &[Token<'_>],
    pick: Pick,
) -> Result<Range<usize>, Problem> {
    let chosen = if pick == Pick::Last {
        candidates.last()
    } else {
        candidates.first()
    }
    .ok_or(Problem::NotFound)?;
    // With `Pick::Last`, `Input: [4, 7, 9]\nThe only prime is [7].` is still ambiguous: the aside comes last.
    let contends = |other: &Token<'_>| match pick {
        Pick::Only => true,
        Pick::First => other.index <= chosen.index,
        Pick::Last => other.index >= chosen.index,
    };
    let is_rival = rivals(*chosen);
    let mut contenders = asides.to_vec();
    retain(&mut contenders, &mut |aside| is_rival(aside));
    contenders.extend_from_slice(candidates);
    retain(&mut contenders, &mut |other| contends(other));
    match count_different(&contenders) {
        1 => Ok(chosen.span()),
        count => Err(Problem::Ambiguous(count)),
    }
}

/// Whether the shape is an object with a fixed set of keys, by which its answer can be recognised.
pub(super) fn has_closed_keys(shape: &dyn RootFacts) -> bool {
    shape.is_object() && !shape.takes_any_key()
}

pub(super) fn is_own_key(key: &str, shape: &dyn RootFacts) -> bool {
    shape.any_key(&|name| near_miss(key, name))
}

/// Whether any key of a complete value, at any depth, is one of the shape's.
pub(super) fn has_own_key(json: &str, shape: &dyn RootFacts) -> bool {
    has_key(&mut Cursor::new(json, 0).lenient(true), &|key| {
        is_own_key(key, shape)
    }) != Ok(false)
}

pub(super) fn can_be_answer(json: &str, shape: &dyn RootFacts) -> bool {
    if shape.is_sequence() {
        return json.starts_with('[');
    }
    // An echoed `{"type": "object", "properties": {...}}` is no answer, unless the shape has such fields itself.
    if is_schema(json) && !shape.any_key(&|name| matches!(name, "properties" | "items" | "$schema"))
    {
        return false;
    }
    // For a shape with the field `city`, `{"City": 7}` and `{}` can be the answer, and `{"page": 2}` cannot.
    let is_empty_object = json.starts_with('{') && json[1..].trim_start().starts_with('}');
    !has_closed_keys(shape) || is_empty_object || has_own_key(json, shape)
}

fn is_schema(json: &str) -> bool {
    if !["\"properties\"", "\"items\"", "\"$schema\""]
        .iter()
        .any(|key| json.contains(key))
    {
        return false;
    }
    let Ok(value) = serde_json::from_str::<Value>(json) else {
        return false;
    };
    // `{"type": "object", "properties": {"city": "Oslo"}}` is an answer dressed up as a schema: `"Oslo"` is no schema.
    let describes_fields = value["properties"]
        .as_object()
        .is_some_and(|fields| fields.values().all(Value::is_object));
    match value["type"].as_str() {
        Some("object") if describes_fields => true,
        Some("array") => value["items"].is_object(),
        _ if value["$schema"].is_string() => value["$schema"]
            .as_str()
            .is_some_and(|uri| uri.contains("json-schema.org")),
        _ => describes_fields && value["required"].is_array(),
    }
}

/// Whether any key at any depth passes `test`. The lexer has already limited the depth.
fn has_key(cursor: &mut Cursor<'_>, test: &dyn Fn(&str) -> bool) -> Scan<bool> {
    let kind = cursor.peek()?;
    if !matches!(kind, Kind::Array | Kind::Object) {
        return cursor.skip(0).map(|()| false);
    }
    cursor.open();
    let mut first = true;
    while if kind == Kind::Array {
        cursor.next_item(first)?
    } else {
        cursor.next_member(first)?
    } {
        if (kind == Kind::Object && test(cursor.key()?)) || has_key(cursor, test)? {
            return Ok(true);
        }
        first = false;
    }
    Ok(false)
}

fn count_different(values: &[Token<'_>]) -> usize {
    if values.len() < 2 {
        return values.len();
    }
    let mut forms = HashSet::new();
    for value in values {
        let json = value.text();
        forms.insert(canonical(json, &mut Cursor::new(json, 0).lenient(true)).unwrap_or_default());
    }
    forms.len()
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
            sort_by(&mut parts, &Ord::cmp);
            Ok(format!("{{{}}}", parts.join(",")))
        }
        _ => {
            let start = cursor.position();
            cursor.skip(0)?;
            let scalar = &json[start..cursor.position()];
            let has_plain_fraction = scalar.contains('.') && !scalar.contains(['e', 'E']);
            // `1.50` gives `1.5`, and `2.0` gives `2`.
            let trimmed = if has_plain_fraction {
                scalar.trim_end_matches('0').trim_end_matches('.')
            } else {
                scalar
            };
            Ok(trimmed.to_owned())
        }
    }
}
