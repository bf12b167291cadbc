//! Tells that a call is valid as it stands, without building its `Value`, which can take 50 times the call's size.
//!
//! It walks arrays and objects itself, and leaves all else to the [fast path](super::fast_path). Like that, it may
//! give up on a valid call. So a hash can stand for a key or an item: two that collide only cost a full reading.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use super::TRIAL_COST;
use super::fast_path::FastPath;
use crate::dynamic::model::{Array, Form, FormId, Model, Object, PlaceId};
use crate::error::Unit;
use crate::json::{JsonSource, Kind, is_suspect, may_be_rounded};
use crate::read::{Context, KeyPolicy};
use crate::schema::types::comparable;
use crate::support::names::Names;

/// Up to this many bytes, building a value is the quickest way to find its branch of a choice.
const SMALL_VALUE: usize = 4 << 10;

pub(super) struct Checker<'a>(pub(super) &'a Model);

#[derive(Default)]
struct Hashes(HashSet<u64>);

impl Checker<'_> {
    pub(super) fn value(
        &self,
        id: PlaceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<()> {
        let kind = source.peek().ok()?;
        if !matches!(kind, Kind::Array | Kind::Object) {
            return FastPath(self.0).value(id, source, at).map(drop);
        }
        match self.0.places[id].sole[kind as usize] {
            Some(form) => self.container(form, id, source, at),
            None => self.choice(id, source, at),
        }
    }

    fn container(
        &self,
        form: FormId,
        id: PlaceId,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Option<()> {
        at.check_depth().ok()?;
        let inside = at.key("");
        match (source.peek().ok()?, &self.0.forms[form]) {
            (Kind::Array, Form::Array(array)) => self.array(array, source, &inside),
            (Kind::Object, Form::Object(object)) => self.object(object, source, &inside),
            (Kind::Object, Form::Tagged(tagged)) => {
                let fast_path = FastPath(self.0);
                self.object(fast_path.branch(tagged, source, at)?, source, &inside)
            }
            (_, Form::Listed(..)) => FastPath(self.0).value(id, source, at).map(drop),
            _ => None,
        }
    }

    fn choice(&self, id: PlaceId, source: &mut JsonSource<'_>, at: &Context<'_>) -> Option<()> {
        let start = source.mark();
        at.skip(source).ok()?;
        let size = source.since(start);
        source.rewind(start);
        if size <= SMALL_VALUE {
            return FastPath(self.0).value(id, source, at).map(drop);
        }
        for &form in &self.0.places[id].forms {
            at.spend(TRIAL_COST + size).ok()?;
            if at.passes(source, |source| self.container(form, id, source, at)) {
                return Some(());
            }
        }
        None
    }

    fn array(&self, array: &Array, source: &mut JsonSource<'_>, at: &Context<'_>) -> Option<()> {
        let mut count = 0;
        let mut seen = Hashes::default();
        let mut items = source.open_array();
        while source.next_item(&mut items).ok()? {
            let place = array.place(count);
            if array.is_unique {
                let item = FastPath(self.0).value(place, source, at)?;
                // Two long integers can be one float. Only the server, which gets their digits, can tell them apart.
                if !(at.rounds_integers() && item.as_number().is_some_and(may_be_rounded)) {
                    seen.add_new(comparable(&item))?;
                }
            } else {
                self.value(place, source, at)?;
            }
            count += 1;
        }
        let problem = array.lengths.problem(Unit::Item, || count);
        problem.is_none().then_some(())
    }

    fn object(&self, object: &Object, source: &mut JsonSource<'_>, at: &Context<'_>) -> Option<()> {
        let mut required = 0;
        let mut keys = Hashes::default();
        let mut members = source.open_object();
        while source.next_member(&mut members).ok()? {
            let key = source.key().ok()?;
            keys.add_new(key)?;
            let place = match object.names.find(key) {
                Some(index) => {
                    let property = &object.properties[index];
                    required += usize::from(property.is_required);
                    property.place
                }
                None if object.key_policy == KeyPolicy::AllCollected && !is_suspect(key) => {
                    object.rest
                }
                None => return None,
            };
            self.value(place, source, at)?;
        }
        let problem = object.lengths.problem(Unit::Key, || keys.0.len());
        (problem.is_none() && required == object.required.len()).then_some(())
    }
}

impl Hashes {
    /// `None` if it may have come before.
    fn add_new(&mut self, item: impl Hash) -> Option<()> {
        let hash = self.0.hasher().hash_one(item);
        self.0.insert(hash).then_some(())
    }
}
