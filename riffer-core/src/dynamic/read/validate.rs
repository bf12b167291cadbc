//! Finds the branch of a choice that takes a value as it stands, without reading the text once for each.
//!
//! A trial reads the value again and keeps a log, which is too slow for 20,000 items that each have 200 branches.
//! Here the value is parsed once, most branches are ruled out by one comparison, and no part is checked twice against
//! the same choice. It reports and recovers nothing: a value that no branch takes goes to the trials.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use crate::dynamic::model::{ANY, Array, Branch, BranchId, Choice, ChoiceId, Model, Object, Text};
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
    known: HashMap<(ChoiceId, *const Value), Fit>,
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

    /// The first of the branches that fit best, as its position among them.
    pub(super) fn best(&mut self, branches: &[BranchId], value: &Value) -> Scan<(usize, Fit)> {
        let mut best = (0, Fit::No);
        for (position, &branch) in branches.iter().enumerate() {
            match self.branch(branch, value)? {
                Fit::Yes => return Ok((position, Fit::Yes)),
                fit if fit > best.1 => best = (position, fit),
                _ => {}
            }
        }
        Ok(best)
    }

    /// Whether the choice takes both this string and the array that is all of it.
    pub(super) fn is_ambiguous(&self, choice: &Choice, text: &str) -> Scan<bool> {
        let Some(array) = quoted_array(text).filter(|_| !self.at.verbatim) else {
            return Ok(false);
        };
        self.at.spend(text.len())?;
        let Ok(array) = serde_json::from_str(array) else {
            return Ok(false);
        };
        // What is known goes by a value's address, and these two values do not last.
        let takes = |value: Value| {
            Ok(Self::new(self.model, self.at)
                .best(&choice.branches, &value)?
                .1
                != Fit::No)
        };
        Ok(takes(array)? && takes(text.into())?)
    }

    fn pay(&mut self, steps: usize) -> Scan<()> {
        let paid = self.steps / STEPS_PER_BYTE;
        self.steps += steps;
        self.at.spend(self.steps / STEPS_PER_BYTE - paid)
    }

    fn choice(&mut self, id: ChoiceId, value: &Value) -> Scan<Fit> {
        self.pay(1)?;
        let choice = &self.model.choices[id];
        // `ANY` takes `null` too, so one flag answers both cases.
        if id == ANY || value.is_null() {
            return Ok(choice.takes_null.into());
        }
        if let Value::String(text) = value
            && choice.has_several_types()
            && self.is_ambiguous(choice, text)?
        {
            return Ok(Fit::Doubtful);
        }
        let key = (id, std::ptr::from_ref(value));
        if let Some(&fit) = self.known.get(&key) {
            return Ok(fit);
        }
        let before = self.steps;
        let (_, fit) = self.best(&choice.branches, value)?;
        if is_container(value) && self.steps - before >= STEPS_WORTH_KEEPING {
            self.pay(STEPS_WORTH_KEEPING)?;
            self.known.insert(key, fit);
        }
        Ok(fit)
    }

    fn branch(&mut self, branch: BranchId, value: &Value) -> Scan<Fit> {
        self.pay(1)?;
        Ok(match (&self.model.branches[branch], value) {
            (Branch::Boolean, Value::Bool(_)) => Fit::Yes,
            (Branch::Number(numeric), Value::Number(number)) => {
                let fits =
                    numeric.takes_type_of(number) && numeric.bounds.problem(number).is_none();
                // The reader refuses an integer that was rounded to this float.
                let may_be_rounded = numeric.kind == Kind::Integer && number.is_f64();
                Fit::from(fits).min(if may_be_rounded {
                    Fit::Doubtful
                } else {
                    Fit::Yes
                })
            }
            (Branch::Text(branch), Value::String(text)) => self.takes_text(branch, text)?.into(),
            (Branch::Array(array), Value::Array(items)) => self.array(array, items)?,
            (Branch::Object(object), Value::Object(members)) => self.object(object, members)?,
            (Branch::Tagged(tagged), Value::Object(members)) => {
                let name = members
                    .get(&tagged.tag)
                    .and_then(Value::as_str)
                    .unwrap_or_default();
                self.pay(STEPS_PER_SEARCH + tagged.tag.len() + name.len())?;
                match tagged.names.find(name) {
                    Some(index) => self.branch(tagged.chosen[index], value)?,
                    None => Fit::No,
                }
            }
            (Branch::Listed(inner, listed), _) => match self.branch(*inner, value)? {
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

    fn takes_text(&mut self, branch: &Text, text: &str) -> Scan<bool> {
        self.pay(1 + text.len() / 8)?;
        let is_named = branch
            .names
            .as_ref()
            .is_none_or(|it| it.find(text).is_some());
        if !is_named || !branch.lengths.allow(text.chars().count()) {
            return Ok(false);
        }
        let steps = STEPS_PER_SEARCH + text.len();
        self.pay(steps.saturating_mul(branch.patterns.len()))?;
        Ok(branch.patterns.iter().all(|pattern| pattern.accepts(text)))
    }

    fn array(&mut self, array: &Array, items: &[Value]) -> Scan<Fit> {
        let mut fit = Fit::from(array.lengths.allow(items.len()));
        let mut seen = array.is_unique.then(HashSet::new);
        for (index, item) in items.iter().enumerate() {
            if fit == Fit::No {
                break;
            }
            fit = fit.min(self.choice(array.choice(index), item)?);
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
        let mut fit = Fit::from(object.lengths.allow(members.len()));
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
            (Some(index), _) => self.choice(object.properties[index].choice, value),
            (None, KeyPolicy::AllCollected) => self.choice(object.rest, value),
            (None, KeyPolicy::Passed) => Ok(Fit::Doubtful),
            (None, _) => Ok(Fit::No),
        }
    }
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}
