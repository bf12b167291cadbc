//! Turns the assertions of one subschema into a form for each JSON type that they allow.

use std::collections::HashMap;

use serde_json::Value;

use crate::dynamic::model::{
    ANY, Array, Form, FormId, Numeric, Object, Place, PlaceId, Property, Text,
};
use crate::json::{Kind, LiteralKey};
use crate::read::KeyPolicy;
use crate::schema::bounds::{Bounds, Lengths};
use crate::schema::budget::{Budget, ENTRY};
use crate::schema::pattern::Matchers;
use crate::schema::subschema::{Assertions, Id, Subschema};
use crate::schema::types::{is_within, kind_of};
use crate::support::name_table::NameTable;
use crate::support::names::Names;

/// In the order in which a message lists them.
const ALL_KINDS: [Kind; 6] = [
    Kind::Boolean,
    Kind::Number,
    Kind::String,
    Kind::Array,
    Kind::Object,
    Kind::Null,
];

/// The values of each form that only lists some.
pub(super) type Lists<'a> = HashMap<FormId, Vec<&'a Value>>;

pub(super) struct Builder<'n, 'a> {
    normal: &'n [Subschema<'a>],
    pub(super) budget: Budget,
    pub(super) forms: Vec<Form>,
    pub(super) lists: Lists<'a>,
    /// The subschema of each place after [`ANY`].
    pub(super) places: Vec<Id>,
    place_ids: HashMap<Id, PlaceId>,
    /// Subschemas that take every value of a type share one form, so that a choice has it once.
    unlimited: HashMap<Kind, FormId>,
    matchers: Matchers,
    pub(super) unchecked: Vec<&'a Value>,
}

impl<'n, 'a> Builder<'n, 'a> {
    pub(super) fn new(normal: &'n [Subschema<'a>], budget: Budget) -> Self {
        Self {
            normal,
            budget,
            forms: Vec::new(),
            lists: HashMap::new(),
            places: Vec::new(),
            place_ids: HashMap::new(),
            unlimited: HashMap::new(),
            matchers: Matchers::default(),
            unchecked: Vec::new(),
        }
    }

    /// A `$ref` shares the place of its target.
    pub(super) fn place_for(&mut self, schema: Option<Id>) -> PlaceId {
        let Some(mut id) = schema else { return ANY };
        while let [target] = self.normal[id].any_of[..]
            && self.budget.spend(|| ENTRY).is_some()
        {
            id = target;
        }
        let Subschema {
            any_of, assertions, ..
        } = &self.normal[id];
        if any_of.is_empty() && is_untyped(assertions) && !limits_more_than_type(assertions) {
            return ANY;
        }
        *self.place_ids.entry(id).or_insert_with(|| {
            self.places.push(id);
            self.places.len()
        })
    }

    /// What a subschema without choices allows. `{"minimum": 1}` gets a form for each type, and only the number has
    /// the bound.
    pub(super) fn forms(&mut self, own: &Assertions<'a>) -> Place {
        let mut place = Place {
            is_untyped: is_untyped(own),
            ..Place::default()
        };
        for &kind in own.kinds.as_deref().unwrap_or(&ALL_KINDS) {
            // `"enum": [1, "a"]` gives a number that lists 1, a string that lists "a", and no other form.
            let mut values = own.values.clone();
            if let Some(values) = &mut values {
                values.retain(|value| is_within(kind_of(value), kind));
                if values.is_empty() {
                    continue;
                }
            }
            let form = match kind {
                Kind::Null => {
                    place.takes_null = true;
                    continue;
                }
                Kind::Boolean => Form::Boolean,
                Kind::Integer | Kind::Number => Form::Number(Numeric::new(kind, Bounds::of(own))),
                Kind::String => Form::Text(self.text(own, values.as_deref())),
                Kind::Array => Form::Array(self.array(own)),
                Kind::Object => Form::Object(self.object(own)),
            };
            self.forms.push(form);
            // Strings are listed in `Text::names`. For other types a `Listed` wraps the form.
            if let Some(values) = values.as_ref().filter(|_| kind != Kind::String) {
                let listed = values.iter().copied().collect();
                self.forms.push(Form::Listed(self.forms.len() - 1, listed));
            }
            let mut id = self.forms.len() - 1;
            match values {
                _ if limits_more_than_type(own) => {}
                Some(values) => _ = self.lists.insert(id, values),
                None => id = *self.unlimited.entry(kind).or_insert(id),
            }
            place.forms.push(id);
        }
        place
    }

    fn text(&mut self, own: &Assertions<'a>, values: Option<&[&Value]>) -> Text {
        let mut patterns = Vec::new();
        for pattern in own.limit("pattern") {
            match pattern
                .as_str()
                .and_then(|source| self.matchers.get(source))
            {
                Some(matcher) => patterns.push(matcher),
                None => self.unchecked.push(pattern),
            }
        }
        Text {
            names: values.map(|values| values.iter().filter_map(|it| it.as_str()).collect()),
            lengths: Lengths::of(own, "minLength", "maxLength"),
            patterns,
        }
    }

    fn allows_nothing(&self, schema: Option<Id>) -> bool {
        schema.is_some_and(|id| self.normal[id].assertions.allows_nothing())
    }

    fn array(&mut self, own: &Assertions<'_>) -> Array {
        let mut lengths = Lengths::of(own, "minItems", "maxItems");
        // `"prefixItems": [A, B]` with `"items": false` has at most 2 items.
        if self.allows_nothing(own.items) {
            lengths.max = lengths.max.into_iter().chain([own.prefix.len()]).min();
        }
        Array {
            prefix: own
                .prefix
                .iter()
                .map(|&id| self.place_for(Some(id)))
                .collect(),
            rest: self.place_for(own.items),
            lengths,
            is_unique: own.limit("uniqueItems").next().is_some(),
        }
    }

    fn object(&mut self, own: &Assertions<'_>) -> Object {
        let rest = self.place_for(own.additional);
        let declared = own.declared();
        let keys = declared.iter().map(|(key, _)| key).chain(&own.required);
        let names: NameTable = keys.copied().collect();
        let required: NameTable = own.required.iter().copied().collect();
        let mut properties = Vec::new();
        for (index, name) in names.names().enumerate() {
            properties.push(Property {
                literal: LiteralKey::new(name),
                // A key that is only required holds what any other key does.
                place: declared
                    .get(index)
                    .map_or(rest, |&(_, id)| self.place_for(Some(id))),
                is_required: required.find(name).is_some(),
            });
        }
        let is_open = own.additional.is_some() || own.may_know_more_keys;
        // `"additionalProperties": false` denies other keys, and `true` or a schema collects them. Without the keyword
        // they are passed on, unless one was plainly meant for a property.
        let key_policy = if self.allows_nothing(own.additional) {
            KeyPolicy::Denied
        } else if is_open || own.values.is_some() || !own.lists_keys {
            KeyPolicy::AllCollected
        } else {
            KeyPolicy::Passed
        };
        Object {
            names,
            required: (0..properties.len())
                .filter(|&index| properties[index].is_required)
                .collect(),
            properties,
            key_policy,
            rest,
            lengths: Lengths::of(own, "minProperties", "maxProperties"),
        }
    }
}

fn is_untyped(own: &Assertions<'_>) -> bool {
    own.kinds.is_none() && own.values.is_none()
}

/// Whether anything is enforced beside `type` and `enum`.
fn limits_more_than_type(own: &Assertions<'_>) -> bool {
    let is_enforced = |&(keyword, _): &(&str, _)| !matches!(keyword, "format" | "multipleOf");
    let has_members =
        own.properties.is_some() || own.additional.is_some() || !own.required.is_empty();
    let has_items = own.items.is_some() || !own.prefix.is_empty();
    has_members || has_items || own.limits.iter().any(is_enforced)
}
