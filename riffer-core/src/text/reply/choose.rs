//! Narrows a reply's candidates to the answer. Failing validation is never a reason to drop one, or an example
//! would replace a wrong answer.

use std::collections::{HashMap, HashSet};

use super::candidates::Found;
use super::contents::{can_be_answer, canonical, is_empty, is_schema, members};
use super::position::{is_set_off, is_short, is_shown, label, may_correct};
use crate::data::Pick;
use crate::error::Problem;
use crate::json::Kind;
use crate::shape::RootFacts;
use crate::support::names::near_miss;
use crate::text::lexer::Token;

/// Makes mentions of the candidates that cannot be the answer, unless the reply has only one value.
pub(super) fn drop_impossible(found: &mut Found<'_>, shape: &dyn RootFacts) {
    // A lone `{"town": "Oslo"}` stays, so that the reader can say which key it expected.
    if count_different(&found.candidates) > 1 {
        let impossible = found
            .candidates
            .extract_if(.., |value| !can_be_answer(value.text(), shape));
        found.mentions.extend(impossible);
    }
}

/// The answer. A mention is never picked, but one that may correct or complete the answer makes the reply ambiguous.
pub(super) fn pick<'a>(
    found: &Found<'a>,
    shape: &dyn RootFacts,
    pick: Pick,
) -> Result<Token<'a>, Problem> {
    let answer = match pick {
        Pick::First => found.candidates.first(),
        Pick::Only | Pick::Last => found.candidates.last(),
    };
    let answer = *answer.ok_or(Problem::NotFound)?;
    // `The only prime is [7].` may end in a citation, so it is not picked over an earlier candidate.
    let is_picked = pick != Pick::Only && (is_set_off(answer) || !is_short(answer));
    let mut contenders = if is_picked {
        vec![answer]
    } else {
        found.candidates.clone()
    };
    // `[]`, `[7]` and `{}` turn up in any prose, so they outweigh no other value. An array may, if it opens a line.
    let is_weak = is_short(answer) && !(answer.opens_line() && answer.text().starts_with('['));
    let is_part = missing_parts(answer, shape);
    contenders.extend(found.mentions.iter().filter(|&&mention| {
        if !can_be_answer(mention.text(), shape) {
            return is_part(mention);
        }
        let corrects = mention.index > answer.index && may_correct(mention, answer);
        pick != Pick::First && (corrects || (is_weak && !is_short(mention)))
    }));
    match count_different(&contenders) {
        1 => Ok(answer),
        count => Err(Problem::Ambiguous(count)),
    }
}

/// Which values may be what the answer lacks, as `{"line": 3}` is beside `{"summary": "One fault."}`.
fn missing_parts<'a>(answer: Token<'a>, shape: &dyn RootFacts) -> impl Fn(Token<'a>) -> bool {
    let folded = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let given: HashMap<_, _> = members(answer.text())
        .unwrap_or_default()
        .into_iter()
        .filter(|(_, value)| *value != "null")
        .map(|(key, value)| (folded(&key), value.starts_with('[') && is_empty(value)))
        .collect();
    let is_empty_list = shape.is_sequence() && is_empty(answer.text());
    move |part| {
        let is_after = part.index > answer.index;
        let has_objects = part.text().contains('{');
        let is_meant = |name: &str| is_after || near_miss(label(part).text(), name);
        let fills_object = |name: &str| {
            part.text().starts_with('{') && is_meant(name) && !given.contains_key(&folded(name))
        };
        // `Input: [1, 2]` before the answer is none of its arrays, and only objects outweigh an explicit `[]`.
        let fills_array = |name: &str| match given.get(&folded(name)) {
            None => has_objects || part.opens_line() || is_meant(name),
            Some(&is_empty) => is_empty && has_objects && is_meant(name),
        };
        let is_offered = is_set_off(part) || (is_after && has_objects);
        let is_data = !is_short(part) && !is_shown(part) && !is_schema(part.text());
        is_offered
            && is_data
            && (is_empty_list
                || shape.any_field_of(Kind::Object, &fills_object)
                || shape.any_field_of(Kind::Array, &fills_array))
    }
}

fn count_different(values: &[Token<'_>]) -> usize {
    if values.len() < 2 {
        return values.len();
    }
    let forms: HashSet<_> = values.iter().map(|value| canonical(value.text())).collect();
    forms.len()
}
