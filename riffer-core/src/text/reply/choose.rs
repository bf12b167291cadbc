//! Narrows a reply's candidates to the answer. Failing validation is never a reason to drop one, or an example
//! would replace a wrong answer.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::candidates::Found;
use super::contents::{can_be_answer, canonical, is_empty_array, is_schema, items, strings};
use super::position::{
    is_correction, is_set_off, is_short, is_shown, is_taken_back, joined_values, may_correct,
    stands_apart,
};
use crate::error::Problem;
use crate::json::{Cursor, Kind};
use crate::options::Pick;
use crate::shape::RootFacts;
use crate::text::lexer::Token;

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
    let is_plain = is_set_off(answer) && can_be_answer(answer.text(), shape);
    // `[]`, `[7]` and `{}` turn up in any prose, so they outweigh no other value unless they open a line. Nor does an
    // object that only ends a sentence, or has none of the keys.
    let is_weak = match answer.text().starts_with('[') {
        true => is_short(answer) && !answer.opens_line(),
        false => is_short(answer) || (pick == Pick::Only && !is_plain),
    };
    let mut contenders = vec![answer];
    if pick == Pick::Only || (is_weak && !is_set_off(answer)) {
        contenders.extend(&found.candidates);
    }
    let is_part = LazyCell::new(|| missing_parts(answer, found.candidates[0], shape));
    contenders.extend(found.mentions.iter().filter(|&&mention| {
        let is_later = pick != Pick::First && mention.index > answer.index;
        if !can_be_answer(mention.text(), shape) {
            return is_part(mention)
                || (is_later && mention.text().starts_with("{\"") && is_correction(mention));
        }
        let is_rival = is_weak && !is_short(mention) && (is_short(answer) || !is_shown(mention));
        (is_later && may_correct(mention, answer)) || (pick != Pick::First && is_rival)
    }));
    // Two candidates in a row are left to `pick`, but neither operand of `[3] > [1]` is the answer.
    contenders.extend(
        joined_values(answer)
            .filter(|&other| can_be_answer(other.text(), shape) && !stands_apart(other)),
    );
    match count_different(&contenders) {
        1 if pick != Pick::First && is_taken_back(answer) => Err(Problem::Retracted),
        1 => Ok(answer),
        count => Err(Problem::Ambiguous(count)),
    }
}

/// Which values may be what the answer lacks, as `{"line": 3}` is beside `{"summary": "One fault."}`.
fn missing_parts<'a>(
    answer: Token<'a>,
    first_candidate: Token<'a>,
    shape: &dyn RootFacts,
) -> impl Fn(Token<'a>) -> bool {
    let folded = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let given: HashMap<_, _> = strings(answer.text())
        .filter_map(|(key, value)| Some((folded(&key), value?)))
        .filter(|(_, value)| !value.starts_with("null"))
        .collect();
    let is_absent = |name: &str| !given.contains_key(&folded(name));
    let is_empty = |name: &str| {
        given
            .get(&folded(name))
            .is_some_and(|value| is_empty_array(value))
    };
    let lacks_array = shape.any_field_of(Kind::Array, &is_absent);
    let lacks_object = shape.any_field_of(Kind::Object, &is_absent);
    let has_empty_array =
        is_empty_array(answer.text()) || shape.any_field_of(Kind::Array, &is_empty);
    let has_items = answer.text().contains('[');
    let items = items(answer.text());
    move |part| {
        // `{"line": 4}` has a key of the items in `[{"line": 3}]`, and is none of them.
        let is_further_item = has_items
            && strings(part.text())
                .next()
                .is_some_and(|(key, _)| given.contains_key(&folded(&key)))
            && !serde_json::from_str(part.text()).is_ok_and(|item: Value| items.contains(&item));
        // Only objects outweigh an explicit `[]`, or count in the middle of a sentence.
        let has_objects = part.text().contains('{');
        let is_after = part.index > first_candidate.index;
        let fills = lacks_array || (has_objects && (has_empty_array || (lacks_object && is_after)));
        let is_offered = is_set_off(part) || (has_objects && (is_after || stands_apart(part)));
        (fills || is_further_item)
            && is_offered
            && !is_short(part)
            && !is_shown(part)
            && !is_schema(part.text())
    }
}

fn count_different(values: &[Token<'_>]) -> usize {
    let texts: HashSet<_> = values.iter().map(|value| value.text()).collect();
    if texts.len() < 2 {
        return texts.len();
    }
    let form = |json| canonical(json, &mut Cursor::new(json, 0).lenient(true)).ok();
    texts.into_iter().map(form).collect::<HashSet<_>>().len()
}
