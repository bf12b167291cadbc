//! The first pass over a call, which succeeds only if there is nothing to recover or report.
//!
//! Most of the shared readers' work on an array or object prepares for a mistake: they keep paths, and track which
//! keys were unknown, missing or repeated. This pass gives up at a mistake instead, and the call is read again. So it
//! may give up on a valid call, but has to accept only what those readers return unchanged.

use serde_json::{Map, Value};

use super::scalars::{take_number, take_text};
use super::validate::is_choice;
use crate::dynamic::model::{Array, Form, Model, Object, PlaceId, Tagged};
use crate::error::Unit;
use crate::json::{JsonSource, Kind, is_suspect};
use crate::read::{Context, KeyPolicy, TRIED_IN_PLACE, read_str};
use crate::support::names::{Names, same};

/// Contexts here are [as it stands](Context::as_it_stands), and serve only to count depth and cost.
pub(super) struct FastPath<'a>(pub(super) &'a Model);

impl FastPath<'_> {
    /// Each `Value` is put together here, since one that comes back from a call is copied in pieces, which is slow.
    #[inline(always)]
    pub(super) fn value(
        &self,
        id: PlaceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Value> {
        let place = &self.0.places[id];
        let kind = source.peek().ok()?;
        Some(
            match (
                kind,
                place.sole[kind as usize].map(|form| &self.0.forms[form]),
            ) {
                (Kind::Null, _) if place.takes_null => source.null().map(|()| Value::Null).ok()?,
                (Kind::Boolean, Some(Form::Boolean)) => Value::Bool(source.boolean().ok()?),
                (Kind::Number, Some(Form::Number(form))) => {
                    Value::Number(take_number(form, source, at).ok()?)
                }
                (Kind::String, Some(Form::Text(form))) if !is_choice(place) => {
                    Value::String(take_text(form, source, at).ok()?.to_owned())
                }
                (Kind::Array, Some(Form::Array(form))) if !form.is_unique => {
                    Value::Array(self.array(form, source, at)?)
                }
                (Kind::Object, Some(Form::Object(form))) if form.is_map() => {
                    Value::Object(self.map(form, source, at)?)
                }
                (Kind::Object, Some(Form::Object(form))) => {
                    Value::Object(self.object(form, source, at)?)
                }
                (Kind::Object, Some(Form::Tagged(form))) => {
                    Value::Object(self.object(self.branch(form, source, at)?, source, at)?)
                }
                _ => self.0.read_other(place, kind, source, at).ok()?,
            },
        )
    }

    #[inline(never)]
    fn array(
        &self,
        array: &Array,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Vec<Value>> {
        at.check_depth().ok()?;
        // Nothing is reported here, so the key is empty. The context only has to be one level deeper.
        let at = at.key("");
        let mut values = Vec::new();
        let mut items = source.open_array();
        while source.next_item(&mut items).ok()? {
            values.push(self.value(array.place(values.len()), source, &at)?);
        }
        array
            .lengths
            .problem(Unit::Item, || values.len())
            .is_none()
            .then_some(values)
    }

    #[inline(never)]
    fn object(
        &self,
        object: &Object,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Map<String, Value>> {
        at.check_depth().ok()?;
        let inside = at.key("");
        let mut values = Map::new();
        let mut members = source.open_object();
        let literals = object
            .properties
            .iter()
            .take(TRIED_IN_PLACE)
            .map(|property| &property.literal);
        let mut next = 0;
        let mut required = 0;
        loop {
            // Models mostly write keys in the order of the schema, so the property after the last one is tried first.
            let in_place = match object.properties.get(next) {
                Some(property) if source.expected_member(&mut members, &property.literal) => {
                    Some(next)
                }
                _ if source.next_member(&mut members).ok()? => source.take_one_of(literals.clone()),
                _ => break,
            };
            let (key, index) = match in_place {
                Some(index) => (object.names.name(index).to_owned(), in_place),
                None => source
                    .key()
                    .map(|key| (key.to_owned(), object.names.find(key)))
                    .ok()?,
            };
            let value = match index {
                Some(index) => {
                    let property = &object.properties[index];
                    next = index + 1;
                    required += usize::from(property.is_required);
                    self.value(property.place, source, &inside)?
                }
                None if object.key_policy == KeyPolicy::AllCollected && !is_suspect(&key) => {
                    self.value(object.rest, source, &inside)?
                }
                None => return None,
            };
            // `{"a": 1, "a": 2}` repeats a key, which is for the full reader to judge.
            if values.insert(key, value).is_some() {
                return None;
            }
        }
        let has_length = object.lengths.problem(Unit::Key, || values.len()).is_none();
        (has_length && required == object.required.len()).then_some(values)
    }

    /// An object without declared properties. This takes an eighth less time than the loop of `object` would.
    #[inline(never)]
    fn map(
        &self,
        object: &Object,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Map<String, Value>> {
        at.check_depth().ok()?;
        let at = at.key("").as_map();
        let mut values = Map::new();
        let mut members = source.open_object();
        while source.next_member(&mut members).ok()? {
            let key = source.key().ok().filter(|key| !is_suspect(key))?.to_owned();
            if values
                .insert(key, self.value(object.rest, source, &at)?)
                .is_some()
            {
                return None;
            }
        }
        object
            .lengths
            .problem(Unit::Key, || values.len())
            .is_none()
            .then_some(values)
    }

    /// Looks ahead for the tag of the object that comes next, and gives the form that it names.
    #[inline(never)]
    pub(super) fn branch(
        &self,
        tagged: &Tagged,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<&Object> {
        let start = source.mark();
        let mut members = source.open_object();
        while source.next_member(&mut members).ok()? {
            if same(source.key().ok()?.as_bytes(), tagged.tag.as_bytes()) {
                let index = tagged.names.find(read_str(source, at).ok()?)?;
                at.spend(source.since(start)).ok()?;
                source.rewind(start);
                return self.0.object(tagged.chosen[index]);
            }
            at.skip(source).ok()?;
        }
        None
    }
}
