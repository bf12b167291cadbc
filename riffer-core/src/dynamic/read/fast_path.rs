//! The first pass over a call, which succeeds only if there is nothing to recover or report.
//!
//! Most of the shared readers' work on an array or object prepares for a mistake: they keep paths, and track which
//! keys were unknown, missing or repeated. This pass gives up at a mistake instead, and the call is read again. So it
//! may give up on a valid call, but has to accept only what those readers return unchanged.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use serde_json::{Map, Value};

use super::scalars::{take_number, take_text};
use crate::dynamic::model::{Array, Branch, ChoiceId, Model, Object, Tagged};
use crate::json::{JsonSource, Kind, is_suspect, may_be_rounded};
use crate::read::{Context, KeyPolicy, TRIED_IN_PLACE};
use crate::schema::types::comparable;
use crate::support::names::Names;

/// Up to this many bytes, building a value is the quickest way to find its branch of a choice.
const SMALL_VALUE: usize = 4 << 10;

/// Unless it `BUILDS`, it only checks, and its arrays and objects come back empty. A `Value` can take 50 times the
/// call's size.
///
/// Contexts here are [as it stands](Context::as_it_stands), and serve only to count depth and cost.
pub(super) struct FastPath<'a, const BUILDS: bool>(pub(super) &'a Model);

impl<const BUILDS: bool> FastPath<'_, BUILDS> {
    /// Each `Value` is put together here, since one that comes back from a call is copied in pieces, which is slow.
    #[inline(always)]
    pub(super) fn value(
        &self,
        id: ChoiceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Value> {
        let choice = &self.0.choices[id];
        let kind = source.peek().ok()?;
        let branch = choice.by_kind[kind as usize].map(|id| &self.0.branches[id]);
        Some(match (kind, branch) {
            (Kind::Null, _) if choice.takes_null => source.null().map(|()| Value::Null).ok()?,
            (Kind::Boolean, Some(Branch::Boolean)) => Value::Bool(source.boolean().ok()?),
            (Kind::Number, Some(Branch::Number(numeric))) => {
                Value::Number(take_number(numeric, source, at).ok()?)
            }
            (Kind::String, Some(Branch::Text(text))) if !choice.has_several_types() => {
                Value::String(take_text(text, source, at).ok()?.to_owned())
            }
            (Kind::Array, Some(Branch::Array(array))) => {
                Value::Array(self.array(array, source, at)?)
            }
            (Kind::Object, Some(Branch::Object(object))) => {
                Value::Object(self.object(object, source, at)?)
            }
            (Kind::Object, Some(Branch::Tagged(tagged))) => {
                Value::Object(self.tagged(tagged, source, at)?)
            }
            (Kind::Array | Kind::Object, None) if !BUILDS => self.check_choice(id, source, at)?,
            _ => self.0.read(id, source, at).ok()?,
        })
    }

    /// Tries the branches one by one on a large value.
    fn check_choice(
        &self,
        id: ChoiceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Value> {
        let kind = source.peek().ok()?;
        let start = source.mark();
        at.skip(source).ok()?;
        let size = source.since(start);
        source.rewind(start);
        if size <= SMALL_VALUE {
            return self.0.read(id, source, at).ok();
        }
        for &branch in &self.0.choices[id].branches {
            at.spend(size).ok()?;
            let passes = at.passes(source, |source| match (kind, &self.0.branches[branch]) {
                (Kind::Array, Branch::Array(array)) => self.array(array, source, at).map(drop),
                (Kind::Object, Branch::Object(object)) => self.object(object, source, at).map(drop),
                (Kind::Object, Branch::Tagged(tagged)) => self.tagged(tagged, source, at).map(drop),
                _ => None,
            });
            if passes {
                return Some(Value::Null);
            }
        }
        None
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
        let mut count = 0;
        let mut seen = array.is_unique.then(HashSet::new);
        let mut items = source.open_array();
        while source.next_item(&mut items).ok()? {
            let value = match &mut seen {
                None => self.value(array.choice(count), source, &at)?,
                Some(seen) => {
                    let value = FastPath::<true>(self.0).value(array.choice(count), source, &at)?;
                    // Two long integers can be one float. Only a server that gets their digits can tell them apart.
                    let is_left_to_server = !BUILDS
                        && at.rounds_integers()
                        && value.as_number().is_some_and(may_be_rounded);
                    (is_left_to_server || is_new(seen, comparable(&value))).then_some(value)?
                }
            };
            if BUILDS {
                values.push(value);
            }
            count += 1;
        }
        array.lengths.allow(count).then_some(values)
    }

    #[inline(never)]
    fn object(
        &self,
        object: &Object,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Map<String, Value>> {
        at.check_depth().ok()?;
        let inside = if object.is_map() {
            at.key("").as_map()
        } else {
            at.key("")
        };
        let mut values = Map::new();
        let mut seen = (!BUILDS).then(HashSet::new);
        let mut members = source.open_object();
        let tried = object.properties.len().min(TRIED_IN_PLACE);
        let literal = |index: usize| &object.properties[index].literal;
        let (mut next, mut count, mut required) = (0, 0, 0);
        while source.next_member(&mut members).ok()? {
            // Models mostly write keys in the order of the schema, so the property after the last one is tried first.
            let in_place = source.take_field(next, tried, literal);
            let key = match in_place {
                Some(index) => object.names.name(index).to_owned(),
                None => source.key().ok()?.to_owned(),
            };
            let choice = match in_place.or_else(|| object.names.find(&key)) {
                Some(index) => {
                    let property = &object.properties[index];
                    next = index + 1;
                    required += usize::from(property.is_required);
                    property.choice
                }
                None if object.key_policy == KeyPolicy::AllCollected && !is_suspect(&key) => {
                    object.rest
                }
                None => return None,
            };
            let value = self.value(choice, source, &inside)?;
            // `{"a": 1, "a": 2}` repeats a key, which is for the full reader to judge.
            let is_new = match &mut seen {
                Some(seen) => is_new(seen, key),
                None => values.insert(key, value).is_none(),
            };
            if !is_new {
                return None;
            }
            count += 1;
        }
        (object.lengths.allow(count) && required == object.required.len()).then_some(values)
    }

    /// Looks ahead for the tag, and reads the object that it names.
    #[inline(never)]
    fn tagged(
        &self,
        tagged: &Tagged,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<Map<String, Value>> {
        let start = source.mark();
        let mut members = source.open_object();
        while source.next_member(&mut members).ok()? {
            if source.take_field(0, 1, |_| &tagged.literal).is_some()
                || source.key().ok()? == tagged.tag
            {
                source.next_is(Kind::String).ok()?.then_some(())?;
                let index = tagged.names.find(source.string().ok()?)?;
                at.spend(source.since(start)).ok()?;
                source.rewind(start);
                return self.object(self.0.object(tagged.chosen[index])?, source, at);
            }
            at.skip(source).ok()?;
        }
        None
    }
}

/// A hash stands for the item, since two that collide only cost a full reading.
fn is_new(seen: &mut HashSet<u64>, item: impl Hash) -> bool {
    seen.insert(seen.hasher().hash_one(item))
}
