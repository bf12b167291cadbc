//! Picks the branch that reads a value.

use serde_json::Value;

use super::fast_path::FastPath;
use super::scalars::{read_number, read_text, take_quoted_null};
use super::validate::{Fit, Validator};
use crate::dynamic::model::{ANY, Branch, BranchId, Choice, ChoiceId, Listed, Model, Text};
use crate::error::{Allowed, Problem};
use crate::json::{JsonSource, Kind, Scan};
use crate::read::{Candidates, Context, Outcome, read_boolean, read_untagged};
use crate::schema::types::comparable;
use crate::support::names::Names;

/// What trying one more branch costs, in bytes of the budget.
const TRIAL_COST: usize = 16;

impl Model {
    /// Tries the fast path, and if that gives up, reads again through the shared readers.
    pub(crate) fn read_root(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let value = at.as_it_stands(source, |source, at| {
            FastPath::<true>(self).value(self.root, source, at)
        });
        value.map_or_else(|| self.read(self.root, source, at), Ok)
    }

    /// Like `read_root` for a call of `size` bytes, but it builds a value only if the fast path gives up.
    pub(crate) fn check_root(
        &self,
        size: usize,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<()> {
        let checked = at.as_it_stands_within(size, source, |source, at| {
            FastPath::<false>(self)
                .value(self.root, source, at)
                .map(drop)
        });
        checked.map_or_else(|| self.read(self.root, source, at).map(drop), Ok)
    }

    #[inline(never)]
    pub(super) fn read(
        &self,
        id: ChoiceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let choice = &self.choices[id];
        let kind = source.peek()?;
        match (kind, choice.by_kind[kind as usize]) {
            (Kind::Null, _) if choice.takes_null => Ok(source.null().map(|()| Value::Null)?),
            (Kind::String, _) if choice.takes_null && take_quoted_null(choice, source, at)? => {
                Ok(Value::Null)
            }
            (Kind::String, _) if self.take_ambiguous(choice, source, at)? => {
                Err(at.report(|| Problem::QuotedArray))
            }
            (_, Some(branch)) => self.read_branch(branch, choice, source, at),
            (_, None) => self.read_any_branch(choice, source, at),
        }
    }

    /// Consumes the string that comes next if the choice takes both it and the array in it.
    fn take_ambiguous(
        &self,
        choice: &Choice,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Scan<bool> {
        let start = source.mark();
        let is_ambiguous = choice.has_several_types()
            && Validator::new(self, at).is_ambiguous(choice, source.string()?)?;
        if !is_ambiguous {
            source.rewind(start);
        }
        Ok(is_ambiguous)
    }

    pub(super) fn read_branch(
        &self,
        branch: BranchId,
        choice: &Choice,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        match &self.branches[branch] {
            Branch::Boolean => read_boolean(source, at).map(Value::Bool),
            Branch::Number(numeric) => read_number(numeric, source, at).map(Value::Number),
            Branch::Text(text) => read_text(text, source, at),
            Branch::Array(array) => self.read_array(array, source, at),
            Branch::Object(object) => self.read_object(object, choice, source, at),
            Branch::Tagged(tagged) => self.read_tagged(tagged, choice, source, at),
            Branch::Listed(inner, listed) => {
                let value = self.read_branch(*inner, choice, source, at)?;
                self.check_listed(value, listed, choice, at)
            }
        }
    }

    #[inline(never)]
    fn read_any_branch(
        &self,
        choice: &Choice,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        // The schema `false` refuses whatever is sent.
        if choice.allows_nothing() {
            at.skip(source)?;
            return Err(at.report(|| Problem::Forbidden));
        }
        let start = source.mark();
        let mut first = 0;
        // A value that some branch takes as it stands comes back unchanged, with no trial.
        if let Some(value) = self.parse_as_it_stands(source, at)? {
            match Validator::new(self, at).best(&choice.branches, &value)? {
                (_, Fit::Yes) => return Ok(value),
                (position, _) => first = position,
            }
            source.rewind(start);
        }
        // The most promising branch is tried first: if that is branch 2 of four, the order is 2, 0, 1, 3.
        let branch = |index: usize| match index {
            0 => choice.branches[first],
            _ if index <= first => choice.branches[index - 1],
            _ => choice.branches[index],
        };
        // A foreign schema can have any number of branches, so each trial draws on the budget, unless the first one fits.
        let read = &|index: usize, source: &mut JsonSource<'_>, at: &Context<'_>| {
            let start = source.mark();
            let outcome = self.read_branch(branch(index), choice, source, at);
            if index > 0 || outcome.is_err() {
                at.spend(TRIAL_COST + source.since(start))?;
            }
            outcome
        };
        read_untagged(
            source,
            at,
            &Candidates {
                count: choice.branches.len(),
                kinds: &|| self.kinds(choice),
                read,
            },
        )
    }

    /// The next value, whatever it is, unless its text needs a repair or repeats a key.
    fn parse_as_it_stands(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Scan<Option<Value>> {
        let mut bytes = 0;
        let value = at.as_it_stands(source, |source, at| {
            let start = source.mark();
            let value = FastPath::<true>(self).value(ANY, source, at);
            bytes = source.since(start);
            value
        });
        at.spend(bytes)?;
        Ok(value)
    }

    /// Refuses a value that is not listed. The message names the allowed values of every type, since for
    /// `"enum": ["1", 2]`, a model that sent `1` may have meant `"1"`.
    fn check_listed(
        &self,
        value: Value,
        listed: &Listed,
        choice: &Choice,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        if listed.comparable.contains(&comparable(&value)) {
            return Ok(value);
        }
        let mut texts = Vec::new();
        let branches = if at.keeps_issues() {
            &choice.branches[..]
        } else {
            &[]
        };
        for &branch in branches {
            match &self.branches[branch] {
                Branch::Listed(_, listed) => texts.extend_from_slice(&listed.texts),
                Branch::Text(Text {
                    names: Some(names), ..
                }) => {
                    for name in names.names() {
                        texts.push(Value::from(name).to_string());
                    }
                }
                _ => {}
            }
        }
        at.spend(texts.iter().map(String::len).sum())?;
        let texts = texts.iter().map(String::as_str).collect::<Vec<_>>();
        Err(at.report(|| Problem::Variant(Allowed::values(&texts, &value.to_string()))))
    }
}
