//! The values that were written for an object's fields, for comparing an unknown key's value with.

use std::cell::OnceCell;
use std::collections::HashMap;

use serde_json::Value;

use super::fields::Fields;
use super::unknown::cost_of_search;
use crate::error::Path;
use crate::json::{Bookmark, JsonSource, Mark, Scan};
use crate::read::{Context, read_free_form};
use crate::schema::foreign::comparable;
use crate::support::names::loosely_equal;

/// Building a `Value` takes several times as long as passing over its text.
const VALUE_COST: usize = 4;

/// An object that is being read. It is looked through once, and only if an unknown key raises a question.
pub(crate) struct Written<'a, 's, F> {
    pub(super) fields: &'a F,
    pub(super) at: &'a Context<'a>,
    start: Bookmark<'s>,
    /// Where the value of each field and tag starts, by its declared name.
    values: OnceCell<HashMap<String, Mark<'s>>>,
}

/// What an object asks of the struct around it, which may be in another source: `{"path": "a", "hunks": "[{…}]"}`.
pub(crate) trait Enclosing {
    /// The name of the field that `key` is, up to case and separators.
    fn field_spelled(&self, key: &str) -> Scan<Option<&str>>;

    /// Whether exactly this value was written for the field, be it before or after the object that asks.
    fn has_value(&self, name: &str, value: Option<Value>) -> Scan<bool>;

    fn path(&self) -> Path;

    /// [`Fields::identity`].
    fn identity(&self) -> usize;
}

impl<'a, 's, F: Fields> Written<'a, 's, F> {
    /// The object that comes next.
    #[inline]
    pub(crate) fn new(fields: &'a F, at: &'a Context<'a>, source: &JsonSource<'s>) -> Self {
        Self {
            fields,
            at,
            start: source.bookmark(),
            values: OnceCell::new(),
        }
    }

    /// The context of its fields.
    #[inline]
    pub(crate) fn inside(&self) -> Context<'_> {
        Context {
            enclosing: Some(self),
            is_field: true,
            ..self.at.key("")
        }
    }

    /// A source at the value of this field or tag, if one was written.
    pub(super) fn value(&self, name: &str) -> Scan<Option<JsonSource<'s>>> {
        let mut source = self.start.open();
        if self.values.get().is_none() {
            let start = source.mark();
            let mut values = HashMap::new();
            // Text that is broken further on is reported when the reading comes to it.
            _ = self.find_values(&mut source, &mut values);
            self.at.spend(source.since(start))?;
            _ = self.values.set(values);
        }
        let Some(&start) = self.values.get().and_then(|values| values.get(name)) else {
            return Ok(None);
        };
        source.rewind(start);
        Ok(Some(source))
    }

    fn find_values(
        &self,
        source: &mut JsonSource<'s>,
        values: &mut HashMap<String, Mark<'s>>,
    ) -> Scan<()> {
        let mut members = source.open_object();
        while source.next_member(&mut members)? {
            let key = source.key()?;
            let name = self.fields.find(key).map(|index| self.fields.name(index));
            if let Some(name) = name.or_else(|| self.at.tags().find(|tag| *tag == key)) {
                source.take_repairs();
                values.insert(name.to_owned(), source.mark());
            }
            self.at.skip(source)?;
        }
        Ok(())
    }
}

impl<F: Fields> Enclosing for Written<'_, '_, F> {
    fn field_spelled(&self, key: &str) -> Scan<Option<&str>> {
        let fields = self.fields;
        self.at
            .spend(cost_of_search(key, fields, fields.free_of_charge()))?;
        let index = fields
            .find(key)
            .or_else(|| fields.first_match(0, &|_| true, &|name| loosely_equal(key, name)));
        Ok(index.map(|index| fields.name(index)))
    }

    fn has_value(&self, name: &str, value: Option<Value>) -> Scan<bool> {
        let Some(mut source) = self.value(name)? else {
            return Ok(false);
        };
        Ok(value.is_some() && peek_value(&mut source, self.at)? == value)
    }

    fn path(&self) -> Path {
        self.at.path()
    }

    fn identity(&self) -> usize {
        self.fields.identity()
    }
}

/// The value of the member that comes next, in the form in which `1` equals `1.0`. It is `None` if that is broken.
pub(super) fn peek_value(source: &mut JsonSource<'_>, at: &Context<'_>) -> Scan<Option<Value>> {
    let start = source.mark();
    let checkpoint = at.log.checkpoint();
    let value = read_free_form(source, &at.key("")).ok();
    at.log.undo(checkpoint);
    let cost = source.since(start);
    source.rewind(start);
    at.spend(VALUE_COST * cost)?;
    Ok(value.as_ref().map(comparable))
}
