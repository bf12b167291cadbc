//! Arrays and objects.

use std::collections::HashSet;

use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::properties::Properties;
use super::scalars::{choose, take_quoted_null};
use crate::dynamic::model::{Array, Choice, ChoiceId, Model, Object, Tagged};
use crate::error::{Hint, Problem, Unit};
use crate::json::{JsonSource, Kind};
use crate::read::{
    Context, Outcome, REST, Stop, carry_on, find_tagged, read_container_or, read_object,
    read_sequence, read_str, valid_if,
};
use crate::schema::types::comparable;
use crate::support::names::Names;

impl Model {
    pub(super) fn read_array(
        &self,
        array: &Array,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let mut items = Vec::new();
        let mut seen = array.is_unique.then(HashSet::new);
        // `one_or_many` may read `"a"` as `["a"]` for a list, but never for a tuple.
        let at = &if array.prefix.is_empty() {
            *at
        } else {
            at.as_tuple()
        };
        let tally = read_sequence(source, at, |index, source, at| {
            let choice = array.choice(index);
            // `[1, 2, "x"]` for a pair of numbers gets one issue, about its length, and none about "x".
            if index >= array.lengths.max
                && (array.lengths.min == array.lengths.max || self.choices[choice].allows_nothing())
            {
                return Ok(at.skip(source)?);
            }
            let item = self.read(choice, source, at)?;
            // Under `uniqueItems`, `[1, 1.0]` repeats an item.
            if seen
                .as_mut()
                .is_some_and(|seen| !seen.insert(comparable(&item)))
            {
                return Err(at.report(|| Problem::RepeatedItem));
            }
            items.push(item);
            Ok(())
        })?;
        match array.lengths.problem(Unit::Item, tally.count) {
            None => valid_if(tally.invalid == 0).map(|()| Value::Array(items)),
            Some(problem) => Err(at.report(|| problem)),
        }
    }

    pub(super) fn read_object(
        &self,
        object: &Object,
        choice: &Choice,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let hint = || Hint::fields(&object.names.names().collect::<Vec<_>>());
        read_container_or(source, at, Kind::Object, hint, |source, at| {
            let mut members = Map::new();
            let fill = &mut |index, source: &mut JsonSource<'_>, at: &Context<'_>| match index {
                REST => self.read_other_key(object.rest, &mut members, source, at),
                _ => self.read_property(object, index, &mut members, source, at),
            };
            let filled = carry_on(read_object(
                source,
                at,
                &Properties {
                    model: self,
                    object,
                    choice,
                },
                fill,
            ))?;
            match object.lengths.problem(Unit::Key, members.len()) {
                None => valid_if(filled.is_some()).map(|()| Value::Object(members)),
                Some(problem) => Err(at.report(|| problem)),
            }
        })
    }

    /// A member with an invalid value is kept as `null`, so that it still counts towards the object's length.
    #[inline]
    fn read_property(
        &self,
        object: &Object,
        index: usize,
        members: &mut Map<String, Value>,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<()> {
        let property = &object.properties[index];
        let choice = &self.choices[property.choice];
        // `{"limit": "null"}` for an optional integer is read as `{}`.
        if !property.is_required && !choice.takes_null && take_quoted_null(choice, source, at)? {
            return Ok(());
        }
        let name = object.names.name(index);
        match self.read(property.choice, source, at) {
            Ok(value) => _ = members.insert(name.to_owned(), value),
            Err(Stop::Backtrack) => return Err(Stop::Backtrack),
            Err(stop) => {
                members.insert(name.to_owned(), Value::Null);
                return Err(stop);
            }
        }
        Ok(())
    }

    fn read_other_key(
        &self,
        choice: ChoiceId,
        members: &mut Map<String, Value>,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<()> {
        let entry = match members.entry(source.key()?) {
            Entry::Occupied(entry) => return at.key(entry.key()).duplicate(source),
            Entry::Vacant(entry) => entry,
        };
        let at = at.key(entry.key());
        let value = carry_on(self.read(choice, source, &at))?;
        at.note_repairs(source);
        let outcome = valid_if(value.is_some());
        entry.insert(value.unwrap_or_default());
        outcome
    }

    /// Once the tag has chosen an object, that object reads it again as one of its properties.
    pub(super) fn read_tagged(
        &self,
        tagged: &Tagged,
        choice: &Choice,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Value> {
        let hint = || Hint::fields(&[&tagged.tag]);
        read_container_or(source, at, Kind::Object, hint, |source, at| {
            let choose = |source: &mut JsonSource<'_>, at: &Context<'_>| {
                choose(&tagged.names, read_str(source, at)?, at)
            };
            let is_field = |key: &str| choice.keys.find(key).is_some();
            let (index, _) =
                at.unlogged(|| find_tagged(source, at, &tagged.tag, &is_field, &choose))?;
            self.read_branch(tagged.chosen[index], choice, source, at)
        })
    }
}
