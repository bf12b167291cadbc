//! Finds the branch of a choice that takes a value as it stands, without reading the text once for each.
//!
//! A trial reads the value again and keeps a log, which is too slow for 20,000 items that each have 200 branches.
//! Here the value is parsed once, most branches are ruled out by one comparison, and no part is checked twice against
//! the same choice. It reports and recovers nothing: a value that no branch takes goes to the trials.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use crate::dynamic::model::{
    ANY, Array, Form, FormId, Model, Numeric, Object, Place, PlaceId, Text,
};
use crate::error::Unit;
use crate::json::{Kind, Node, Scan};
use crate::read::{Context, KeyPolicy, quoted_array};
use crate::schema::types::comparable;
use crate::support::names::Names;

/// A step is one comparison. This many take about as long as reading a byte again.
const STEPS_PER_BYTE: usize = 4;
/// What hashing or matching costs, beside a step for each byte.
const STEPS_PER_SEARCH: usize = 8;
/// A result that took this many steps is remembered, which costs as many again.
const STEPS_WORTH_KEEPING: usize = 256;

/// How well a value fits, from worst to best. An object fits as well as its worst member, and a choice as well as its
/// best branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// The schema accepts it, but the reader may refuse one of its keys, strings or numbers.
    Doubtful,
    Yes,
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

pub(super) struct Validator<'a> {
    model: &'a Model,
    at: &'a Context<'a>,
    steps: usize,
    known: HashMap<(PlaceId, *const Value), Fit>,
}

impl<'a> Validator<'a> {
    pub(super) fn new(model: &'a Model, at: &'a Context<'a>) -> Self {
        Self {
            model,
            at,
            steps: 0,
            known: HashMap::new(),
        }
    }

    /// The first of the forms that fit best, as its position among them.
    pub(super) fn best(&mut self, forms: &[FormId], value: &Value) -> Scan<(usize, Fit)> {
        let mut best = (0, Fit::No);
        for (position, &form) in forms.iter().enumerate() {
            match self.form(form, value)? {
                Fit::Yes => return Ok((position, Fit::Yes)),
                fit if fit > best.1 => best = (position, fit),
                _ => {}
            }
        }
        Ok(best)
    }

    /// Whether the place takes both this string and the array that is all of it.
    pub(super) fn is_ambiguous(&self, place: &Place, text: &str) -> Scan<bool> {
        let Some(array) = quoted_array(text).filter(|_| !self.at.verbatim) else {
            return Ok(false);
        };
        self.at.spend(text.len())?;
        let Ok(array) = serde_json::from_str(array) else {
            return Ok(false);
        };
        // What is known goes by a value's address, and these two values do not last.
        let takes = |value: Value| {
            Ok(Self::new(self.model, self.at).best(&place.forms, &value)?.1 != Fit::No)
        };
        Ok(takes(array)? && takes(text.into())?)
    }

    fn pay(&mut self, steps: usize) -> Scan<()> {
        let paid = self.steps / STEPS_PER_BYTE;
        self.steps += steps;
        self.at.spend(self.steps / STEPS_PER_BYTE - paid)
    }

    fn place(&mut self, id: PlaceId, value: &Value) -> Scan<Fit> {
        self.pay(1)?;
        let place = &self.model.places[id];
        // `ANY` takes `null` too, so one flag answers both cases.
        if id == ANY || value.is_null() {
            return Ok(place.takes_null.into());
        }
        if let Value::String(text) = value
            && is_choice(place)
            && self.is_ambiguous(place, text)?
        {
            return Ok(Fit::Doubtful);
        }
        let key = (id, std::ptr::from_ref(value));
        if let Some(&fit) = self.known.get(&key) {
            return Ok(fit);
        }
        let before = self.steps;
        let (_, fit) = self.best(&place.forms, value)?;
        if is_container(value) && self.steps - before >= STEPS_WORTH_KEEPING {
            self.pay(STEPS_WORTH_KEEPING)?;
            self.known.insert(key, fit);
        }
        Ok(fit)
    }

    fn form(&mut self, form: FormId, value: &Value) -> Scan<Fit> {
        self.pay(1)?;
        Ok(match (&self.model.forms[form], value) {
            (Form::Boolean, Value::Bool(_)) => Fit::Yes,
            (Form::Number(numeric), Value::Number(number))
                if numeric.is_integer && number.is_f64() =>
            {
                Fit::Doubtful.min(takes_number(numeric, number).into())
            }
            (Form::Number(numeric), Value::Number(number)) => takes_number(numeric, number).into(),
            (Form::Text(form), Value::String(text)) => self.takes_text(form, text)?.into(),
            (Form::Array(array), Value::Array(items)) => self.array(array, items)?,
            (Form::Object(object), Value::Object(members)) => self.object(object, members)?,
            (Form::Tagged(tagged), Value::Object(members)) => {
                let name = members
                    .get(&tagged.tag)
                    .and_then(Value::as_str)
                    .unwrap_or_default();
                self.pay(STEPS_PER_SEARCH + tagged.tag.len() + name.len())?;
                match tagged.names.find(name) {
                    Some(index) => self.form(tagged.chosen[index], value)?,
                    None => Fit::No,
                }
            }
            (Form::Listed(inner, listed), _) => match self.form(*inner, value)? {
                Fit::No => Fit::No,
                fit => fit.min(listed.comparable.contains(&self.comparable(value)?).into()),
            },
            _ => Fit::No,
        })
    }

    fn comparable(&mut self, value: &Value) -> Scan<Value> {
        let size = if is_container(value) {
            Node::Value(value).measure(usize::MAX)? * STEPS_PER_BYTE
        } else {
            0
        };
        self.pay(STEPS_PER_SEARCH + size + value.as_str().map_or(0, str::len))?;
        Ok(comparable(value))
    }

    fn takes_text(&mut self, form: &Text, text: &str) -> Scan<bool> {
        self.pay(1 + text.len() / 8)?;
        if form
            .names
            .as_ref()
            .is_some_and(|names| names.find(text).is_none())
            || form
                .lengths
                .problem(Unit::Character, || text.chars().count())
                .is_some()
        {
            return Ok(false);
        }
        self.pay(
            form.patterns
                .len()
                .saturating_mul(STEPS_PER_SEARCH + text.len()),
        )?;
        Ok(form.patterns.iter().all(|pattern| pattern.accepts(text)))
    }

    fn array(&mut self, array: &Array, items: &[Value]) -> Scan<Fit> {
        let mut fit = Fit::from(array.lengths.problem(Unit::Item, || items.len()).is_none());
        let mut seen = array.is_unique.then(HashSet::new);
        for (index, item) in items.iter().enumerate() {
            if fit == Fit::No {
                break;
            }
            fit = fit.min(self.place(array.place(index), item)?);
            if let Some(seen) = &mut seen {
                fit = fit.min(seen.insert(self.comparable(item)?).into());
            }
        }
        Ok(fit)
    }

    fn object(&mut self, object: &Object, members: &Map<String, Value>) -> Scan<Fit> {
        for &index in &object.required {
            let name = object.names.name(index);
            self.pay(2 + name.len() / 8)?;
            if !members.contains_key(name) {
                return Ok(Fit::No);
            }
        }
        let mut fit = Fit::from(
            object
                .lengths
                .problem(Unit::Key, || members.len())
                .is_none(),
        );
        // Scalars go first: in `{"body": {..}, "kind": "b"}`, `kind` may rule the branch out before `body` is walked.
        for containers in [false, true] {
            for (key, value) in members {
                if fit == Fit::No {
                    return Ok(fit);
                }
                self.pay(1 + key.len() / 8)?;
                if is_container(value) == containers {
                    fit = fit.min(self.member(object, key, value)?);
                }
            }
        }
        Ok(fit)
    }

    fn member(&mut self, object: &Object, key: &str, value: &Value) -> Scan<Fit> {
        match (object.names.find(key), object.key_policy) {
            (Some(index), _) => self.place(object.properties[index].place, value),
            (None, KeyPolicy::AllCollected) => self.place(object.rest, value),
            (None, KeyPolicy::Passed) => Ok(Fit::Doubtful),
            (None, _) => Ok(Fit::No),
        }
    }
}

/// Whether the place names several types. One that takes every type is like a `Value`, whose strings are never decoded.
#[inline]
pub(super) fn is_choice(place: &Place) -> bool {
    let takes = |kind: Kind| place.sole[kind as usize].is_some();
    place.forms.len() > 1 && !(takes(Kind::Boolean) && takes(Kind::Number) && takes(Kind::Object))
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn takes_number(form: &Numeric, number: &serde_json::Number) -> bool {
    let Some(float) = number.as_f64() else {
        return false;
    };
    // Only a number that rounds to within the limits needs the exact comparison.
    let is_near = float.next_up() >= *form.well_within.start()
        && float.next_down() <= *form.well_within.end();
    is_near && (!form.is_integer || float.fract() == 0.0) && form.bounds.problem(number).is_none()
}
