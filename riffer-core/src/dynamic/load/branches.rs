//! Makes one flat choice of each subschema, with a branch for each JSON type that its alternatives allow.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::dynamic::bounds::{Bounds, Lengths};
use crate::dynamic::model::{
    ANY, Array, Branch, BranchId, Choice, ChoiceId, Model, Numeric, Object, Property, Text,
};
use crate::json::{Kind, LiteralKey};
use crate::read::KeyPolicy;
use crate::schema::budget::{Budget, ENTRY};
use crate::schema::pattern::Matchers;
use crate::schema::subschema::{Assertions, Id, ROOT, Subschema};
use crate::schema::types::{constrained_kind, is_within, kind_of};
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

/// Which values of one type a subschema takes. Alternatives that agree in this share a branch, so
/// `anyOf: [{"const": "a"}, {"const": "b"}]` is read as `enum: ["a", "b"]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Takes {
    All,
    Listed,
    /// Those that meet the further keywords of this subschema.
    Limited(Id),
}

struct Builder<'n, 'a> {
    normal: &'n [Subschema<'a>],
    /// What each subschema takes, if it is no choice.
    takes: Vec<Vec<(Kind, Takes)>>,
    /// Past this, a choice is unchecked.
    flattening: Budget,
    /// Past this, lists stay apart.
    joining: Budget,
    model: Model,
    /// The subschema of each choice.
    sources: Vec<Id>,
    choice_ids: BTreeMap<Id, ChoiceId>,
    branch_ids: BTreeMap<(Kind, Vec<Id>), BranchId>,
    matchers: Matchers,
    unchecked: Vec<&'a Value>,
}

/// The model, and what it leaves unchecked. The last subschema has to take any value.
pub(super) fn build<'a>(normal: &[Subschema<'a>], budget: Budget) -> (Model, Vec<&'a Value>) {
    let mut builder = Builder {
        normal,
        takes: normal.iter().enumerate().map(kinds_taken).collect(),
        flattening: budget,
        joining: budget,
        model: Model::default(),
        sources: vec![normal.len() - 1],
        choice_ids: BTreeMap::new(),
        branch_ids: BTreeMap::new(),
        matchers: Matchers::default(),
        unchecked: Vec::new(),
    };
    builder.model.root = builder.choice_id(Some(ROOT));
    // Those nearest to the root come first, and are the last to run out of room.
    while let Some(&id) = builder.sources.get(builder.model.choices.len()) {
        let choice = builder.choice(id).unwrap_or_else(|| {
            builder.unchecked.extend(normal[id].source);
            builder.model.choices[ANY].clone()
        });
        builder.model.choices.push(choice);
    }
    (builder.model, builder.unchecked)
}

/// `{"minimum": 1}` takes every type, and limits only numbers. `{"enum": [1, "a"]}` takes two types.
fn kinds_taken((id, schema): (Id, &Subschema<'_>)) -> Vec<(Kind, Takes)> {
    let own = &schema.assertions;
    let kinds = own.kinds.as_deref().unwrap_or(&ALL_KINDS).iter();
    let taken = kinds.filter_map(|&kind| match own.values {
        Some(_) if values_of(own, kind).next().is_none() => None,
        _ if limits(own, kind) => Some((kind, Takes::Limited(id))),
        Some(_) => Some((kind, Takes::Listed)),
        None => Some((kind, Takes::All)),
    });
    taken.collect()
}

fn values_of<'a>(own: &Assertions<'a>, kind: Kind) -> impl Iterator<Item = &'a Value> {
    let values = own.values.iter().flatten().copied();
    values.filter(move |value| is_within(kind_of(value), kind))
}

/// Whether anything but `enum` is enforced on the values of this type.
fn limits(own: &Assertions<'_>, kind: Kind) -> bool {
    let is_enforced = |&(keyword, _): &(&str, _)| {
        !matches!(keyword, "format" | "multipleOf")
            && constrained_kind(keyword).is_some_and(|of| is_within(kind, of))
    };
    let has_parts = match kind {
        Kind::Array => own.items.is_some() || !own.prefix.is_empty(),
        Kind::Object => {
            own.properties.is_some() || own.additional.is_some() || !own.required.is_empty()
        }
        _ => false,
    };
    has_parts || own.limits.iter().any(is_enforced)
}

impl<'a> Builder<'_, 'a> {
    /// A `$ref` shares the choice of its target.
    fn choice_id(&mut self, schema: Option<Id>) -> ChoiceId {
        let Some(mut id) = schema else { return ANY };
        while let [target] = self.normal[id].any_of[..]
            && self.flattening.spend(|| ENTRY).is_some()
        {
            id = target;
        }
        if self.normal[id].any_of.is_empty()
            && self.takes[id] == ALL_KINDS.map(|kind| (kind, Takes::All))
        {
            return ANY;
        }
        *self.choice_ids.entry(id).or_insert_with(|| {
            self.sources.push(id);
            self.sources.len() - 1
        })
    }

    /// The subschemas that a choice and the choices in it lead to. `None` if the budget runs out.
    fn alternatives(&mut self, id: Id) -> Option<Vec<Id>> {
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            match &self.normal[id].any_of[..] {
                _ if !seen.insert(id) => {}
                [] => found.push(id),
                inner => {
                    self.flattening.spend(|| ENTRY * inner.len())?;
                    pending.extend(inner.iter().rev());
                }
            }
        }
        Some(found)
    }

    fn choice(&mut self, id: Id) -> Option<Choice> {
        let mut choice = Choice::default();
        let mut groups = Vec::new();
        let mut positions = BTreeMap::new();
        for id in self.alternatives(id)? {
            let schema = &self.normal[id];
            for &(kind, mut takes) in &self.takes[id] {
                if kind == Kind::Null {
                    choice.takes_null = true;
                    continue;
                }
                choice.is_typed |=
                    schema.assertions.kinds.is_some() || schema.assertions.values.is_some();
                if takes == Takes::Listed && self.joining.spend(|| schema.size()).is_none() {
                    takes = Takes::Limited(id);
                }
                let position = *positions.entry((kind, takes)).or_insert_with(|| {
                    groups.push((kind, Vec::new()));
                    groups.len() - 1
                });
                groups[position].1.push(id);
            }
        }
        for group in groups {
            let known = self.branch_ids.get(&group).copied();
            let branch = known.unwrap_or_else(|| self.branch(group.0, &group.1));
            self.branch_ids.insert(group, branch);
            choice.branches.push(branch);
        }
        Some(choice)
    }

    /// The subschemas differ in nothing but the values that they list.
    fn branch(&mut self, kind: Kind, ids: &[Id]) -> BranchId {
        let normal = self.normal;
        let own = &normal[ids[0]].assertions;
        let values = ids
            .iter()
            .flat_map(|&id| values_of(&normal[id].assertions, kind));
        let mut values = own.values.is_some().then_some(values);
        let branch = match kind {
            Kind::Null | Kind::Boolean => Branch::Boolean,
            Kind::Integer | Kind::Number => Branch::Number(Numeric {
                kind,
                bounds: Bounds::of(own),
            }),
            Kind::String => Branch::Text(Text {
                names: values
                    .take()
                    .map(|it| it.filter_map(Value::as_str).collect()),
                lengths: Lengths::of(own, "minLength", "maxLength"),
                patterns: own
                    .limit("pattern")
                    .filter_map(|pattern| {
                        let matcher = self.matchers.get(pattern.as_str()?);
                        self.unchecked.extend(matcher.is_none().then_some(pattern));
                        matcher
                    })
                    .collect(),
            }),
            Kind::Array => Branch::Array(self.array(own)),
            Kind::Object => Branch::Object(self.object(own)),
        };
        let id = self.model.add(branch);
        values.map_or(id, |values| {
            self.model.add(Branch::Listed(id, values.collect()))
        })
    }

    fn allows_nothing(&self, schema: Option<Id>) -> bool {
        schema.is_some_and(|id| self.normal[id].assertions.allows_nothing())
    }

    fn array(&mut self, own: &Assertions<'_>) -> Array {
        let mut lengths = Lengths::of(own, "minItems", "maxItems");
        // `"prefixItems": [A, B]` with `"items": false` has at most 2 items.
        if self.allows_nothing(own.items) {
            lengths.max = lengths.max.min(own.prefix.len());
        }
        let prefix = own.prefix.iter().map(|&id| self.choice_id(Some(id)));
        Array {
            prefix: prefix.collect(),
            rest: self.choice_id(own.items),
            lengths,
            is_unique: own.limit("uniqueItems").next().is_some(),
        }
    }

    fn object(&mut self, own: &Assertions<'_>) -> Object {
        let declared = own.declared();
        let keys = declared.iter().map(|(key, _)| key).chain(&own.required);
        let conditional = own
            .conditional_keys
            .iter()
            .filter(|_| own.lists_keys && own.additional.is_none());
        let names: NameTable = keys.chain(conditional).copied().collect();
        let mut required: Vec<_> = own
            .required
            .iter()
            .filter_map(|key| names.find(key))
            .collect();
        required.sort();
        let mut properties = Vec::new();
        for (index, name) in names.names().enumerate() {
            // A key that is only required holds what any other key does.
            let schema = declared.get(index).map(|&(_, id)| id).or(own.additional);
            properties.push(Property {
                literal: LiteralKey::new(name),
                choice: self.choice_id(schema),
                is_required: required.binary_search(&index).is_ok(),
            });
        }
        let is_open = own.additional.is_some() || own.may_know_more_keys;
        // `"additionalProperties": false` denies other keys, and `true` or a schema collects them. Without the keyword
        // the options decide.
        let key_policy = if self.allows_nothing(own.additional) {
            KeyPolicy::Denied
        } else if is_open || own.values.is_some() || !own.lists_keys {
            KeyPolicy::AllCollected
        } else {
            KeyPolicy::Passed
        };
        Object {
            names,
            required,
            properties,
            key_policy,
            rest: self.choice_id(own.additional),
            lengths: Lengths::of(own, "minProperties", "maxProperties"),
        }
    }
}
