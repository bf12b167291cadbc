//! Looks for the signs that an unknown key was meant for a field. Nothing here logs, or consumes a value.

use super::likeness::{Key, cost_of_search};
use super::rules::{Held, Meant};
use crate::json::{JsonSource, Kind, Scan};
use crate::read::Context;
use crate::read::record::fields::Fields;
use crate::read::record::written::{Enclosing, Written, peek_value};
use crate::read::wrapper::{may_wrap, names_a_field};
use crate::support::names::{Names, near_miss};

/// One unknown key of an object, whose value comes next in the source.
pub(super) struct Unknown<'a, 's, F> {
    pub(super) key: &'a str,
    pub(super) object: &'a Written<'a, 's, F>,
    /// No key of the object has to do with the type, so this one may well be a wrapper.
    pub(super) is_unrelated: bool,
}

/// An unknown key that resembles no field, such as `reason`, and the two types between which it was met.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Remark {
    key: [u8; 24],
    len: usize,
    fields: usize,
    enclosing: usize,
}

impl Remark {
    /// `None` for a long key, and where it cannot be remembered: at the root, in an enum's variant, and under a map.
    #[inline]
    fn new(text: &str, fields: usize, at: &Context<'_>) -> Option<Self> {
        let enclosing = at.enclosing.filter(|_| at.scope.is_none())?.identity();
        let mut key = [0; 24];
        key.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self {
            key,
            len: text.len(),
            fields,
            enclosing,
        })
    }
}

impl<F: Fields> Unknown<'_, '_, F> {
    /// The first rule that holds.
    pub(super) fn meant(
        &self,
        source: &mut JsonSource<'_>,
        absent: &dyn Fn(usize) -> bool,
    ) -> Scan<Option<Meant>> {
        let Written { fields, at, .. } = *self.object;
        let key = Key::new(self.key);
        at.spend(cost_of_search(self.key, fields, fields.free_of_charge()))?;
        // Rule 1: `is_dry_run` for an absent `dry_run`.
        if let Some((likeness, index)) = key.resembled(fields, absent) {
            return Ok(Some(Meant::Like(likeness, index)));
        }
        // For the other rules, `null` says nothing that could be lost.
        if source.peek()? == Kind::Null {
            return Ok(None);
        }
        // Rule 1: `"dryRun": true` beside `"dry_run": false`.
        if let Some(twin) = self.twin(&key, source, absent)? {
            return Ok(Some(twin));
        }
        let is_wrapper = at.is_root() && may_wrap(self.key, at);
        // `_meta` belongs to the protocol, whatever it holds.
        if self.key.starts_with('_') && !is_wrapper {
            return Ok(None);
        }
        // Rule 3: `"kwargs": {"dry_run": true}`.
        if self.holds_a_field(source, is_wrapper, absent)? {
            return Ok(Some(Meant::Inside));
        }
        // Rule 2: `dry_run` beside `options`, when it belongs inside.
        self.next_level(&key, source)
    }

    /// Whether no rule holds, whatever else the object holds. Most unknown keys are such remarks, like `reason`.
    #[inline]
    pub(super) fn is_remark(&self, source: &mut JsonSource<'_>) -> Scan<bool> {
        let Written { fields, at, .. } = *self.object;
        // A model that adds a remark to one item adds it to all, so the last one is remembered.
        let remark = Remark::new(self.key, fields.identity(), at);
        if remark.is_none() || remark != at.log.last_remark.get() {
            if self.is_named_like_a_field()? {
                return Ok(false);
            }
            at.log.last_remark.set(remark);
        }
        Ok(source.is_plainly_no_object() || !self.holds_a_field(source, false, &|_| true)?)
    }

    #[inline(never)]
    fn is_named_like_a_field(&self) -> Scan<bool> {
        let Written { fields, at, .. } = *self.object;
        let key = Key::new(self.key);
        at.spend(cost_of_search(self.key, fields, fields.free_of_charge()))?;
        for name in key.names() {
            let above = at
                .enclosing
                .map_or(Ok(None), |enclosing| enclosing.field_spelled(name))?;
            if above.is_some() || fields.find_below(name, at)?.is_some() {
                return Ok(true);
            }
        }
        Ok(key.resembled(fields, &|_| true).is_some()
            || at.tags().any(|tag| key.spells(tag))
            || (at.is_root() && may_wrap(self.key, at)))
    }

    fn twin(
        &self,
        key: &Key<'_>,
        source: &mut JsonSource<'_>,
        absent: &dyn Fn(usize) -> bool,
    ) -> Scan<Option<Meant>> {
        let Written { fields, at, .. } = *self.object;
        let field = fields.first_match(0, &|index| !absent(index), &|name| key.spells(name));
        let name = field
            .map(|index| fields.name(index))
            .or_else(|| at.tags().find(|tag| key.spells(tag)));
        match name {
            Some(name) if !self.object.has_value(name, peek_value(source, at)?)? => {
                Ok(Some(Meant::Twin(field)))
            }
            _ => Ok(None),
        }
    }

    fn next_level(&self, key: &Key<'_>, source: &mut JsonSource<'_>) -> Scan<Option<Meant>> {
        let Written { fields, at, .. } = *self.object;
        for name in key.names() {
            if let Some(enclosing) = at.enclosing
                && let Some(field) = enclosing.field_spelled(name)?
            {
                // `{"path": "a", "edits": [{"path": "a"}]}` only repeats the path. With `"b"` inside, it means more.
                let is_scalar = !matches!(source.peek()?, Kind::Array | Kind::Object);
                let is_echo = is_scalar && enclosing.has_value(field, peek_value(source, at)?)?;
                return Ok((!is_echo).then_some(Meant::Above));
            }
            if let Some(index) = fields.find_below(name, at)? {
                return Ok(Some(Meant::Below(index)));
            }
        }
        Ok(None)
    }

    /// Under a wrapper's name any field counts, in an array too.
    fn holds_a_field(
        &self,
        source: &mut JsonSource<'_>,
        is_wrapper: bool,
        absent: &dyn Fn(usize) -> bool,
    ) -> Scan<bool> {
        let Written { fields, at, .. } = *self.object;
        let is_object = source.peek()? == Kind::Object
            || source.peek_string(&|text| text.trim_start().starts_with('{'))?;
        if !(is_object || is_wrapper || self.is_unrelated) {
            return Ok(false);
        }
        names_a_field(source, at, &|key| {
            at.spend(cost_of_search(key, fields, fields.free_of_charge()))?;
            let counts = |index| is_wrapper || absent(index);
            if fields.find_near(key, counts).is_some() {
                return Ok(true);
            }
            // `"opts": {"dry_run": true}` was meant for an absent `options`.
            if fields.find(key).is_none() && fields.find_below(key, at)?.is_some_and(counts) {
                return Ok(true);
            }
            // The field may be another variant's.
            let is_other = |name: &str| near_miss(key, name) && fields.find(name).is_none();
            Ok(at.rivals(&is_other) != 0 || (is_wrapper && at.sibling_declares(&is_other)))
        })
    }
}

/// Whether the key of the value that comes next is [passed on](super::KeyPolicy::Passed), whatever else its object holds.
#[inline(never)]
pub(crate) fn is_harmless(
    key: &str,
    object: &Written<'_, '_, impl Fields>,
    source: &mut JsonSource<'_>,
) -> bool {
    Unknown {
        key,
        object,
        is_unrelated: false,
    }
    .is_remark(source)
        == Ok(true)
}

/// Whether another variant of an enclosing enum declares something like `key`: one with a tag, and the untagged ones
/// as a bit for each enum.
pub(super) fn in_other_variants(key: &str, fields: &impl Names, at: &Context<'_>) -> (bool, u64) {
    if at.scope.is_none() {
        return (false, 0);
    }
    let key = Key::new(key);
    let is_other = |name: &str| {
        key.is_like(name) && fields.find(name).is_none() && at.find_tag(name).is_none()
    };
    (at.sibling_declares(&is_other), at.rivals(&is_other))
}

/// What the value that comes next amounts to.
pub(super) fn held(source: &mut JsonSource<'_>) -> Scan<Held> {
    let start = source.mark();
    let is_placeholder = match source.peek()? {
        Kind::Null => return Ok(Held::Null),
        Kind::Boolean => !source.boolean()?,
        Kind::Integer | Kind::Number => source.number()?.to_float() == 0.0,
        Kind::String => source.string()?.is_empty(),
        Kind::Array => {
            let mut items = source.open_array();
            !source.next_item(&mut items)?
        }
        Kind::Object => {
            let mut members = source.open_object();
            !source.next_member(&mut members)?
        }
    };
    source.rewind(start);
    Ok(if is_placeholder {
        Held::Placeholder
    } else {
        Held::Data
    })
}
