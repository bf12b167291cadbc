//! Merges a set of schemas without choices into one form for each JSON type that they all allow.

use serde_json::Value;

use super::Patterns;
use super::expand::{Demand, Expander};
use crate::dynamic::model::{Array, Form, FormId, Listed, Numeric, Object, Property, Text};
use crate::json::{Kind, LiteralKey, Node};
use crate::read::KeyPolicy;
use crate::schema::foreign::{
    Bounds, Lengths, ROOT, Subschema, also_in, common_kind, comparable, is_within, kind_of,
};
use crate::support::name_table::NameTable;
use crate::support::names::Names;
use crate::support::vectors::{CollectVec, retain};

/// In the order in which a message lists them.
const ALL_KINDS: [Kind; 5] = [
    Kind::Boolean,
    Kind::Number,
    Kind::String,
    Kind::Array,
    Kind::Object,
];
/// A form takes about as much memory as this many other steps.
const STEPS_PER_FORM: usize = 4;

pub(super) struct Merger<'m, 'a> {
    demands: &'m [Demand],
    schemas: Vec<&'a Subschema<'a>>,
    expander: &'m mut Expander<'a>,
    patterns: &'m Patterns,
    forms: &'m mut Vec<Form>,
}

impl<'m, 'a> Merger<'m, 'a> {
    pub(super) fn new(
        demands: &'m [Demand],
        expander: &'m mut Expander<'a>,
        patterns: &'m Patterns,
        forms: &'m mut Vec<Form>,
    ) -> Self {
        let schemas = demands
            .iter()
            .map(|demand| &expander.schemas[demand.schema])
            .collect_vec();
        Self {
            demands,
            schemas,
            expander,
            patterns,
            forms,
        }
    }

    /// Whether the schemas accept `null`, and a form for each other type that they do.
    /// `None` if the steps run out.
    pub(super) fn merge(mut self) -> Option<(bool, Vec<FormId>)> {
        let values = self.values()?;
        let mut pairs = self.demands.iter().zip(&self.schemas);
        let takes_null = pairs.all(|(demand, schema)| demand.exempts_null || accepts_null(schema));
        let mut forms = Vec::new();
        // `{"minimum": 1}` names no type, so it gets a form for each, and only the number has the bound.
        let named = self
            .schemas
            .iter()
            .find_map(|schema| schema.kinds.as_deref());
        for &kind in named.unwrap_or(&ALL_KINDS) {
            let Some(kind) = self.narrowed(kind) else {
                continue;
            };
            let Some(values) = &values else {
                forms.push(self.form(kind, None)?);
                continue;
            };
            // `"enum": [1, "a"]` gives a number that lists 1, a string that lists "a", and no other form.
            let mut listed = values.clone();
            retain(&mut listed, &mut |value| is_within(kind_of(value), kind));
            if !listed.is_empty() {
                forms.push(self.form(kind, Some(&listed))?);
            }
        }
        Some((takes_null, forms))
    }

    /// What is left of a type under all the schemas: `number` and `integer` leave `integer`.
    fn narrowed(&self, kind: Kind) -> Option<Kind> {
        self.schemas
            .iter()
            .try_fold(kind, |kind, schema| narrowed_by(schema, kind))
            .filter(|&kind| kind != Kind::Null)
    }

    /// The values that every `enum` and `const` has. `Some(None)` if there is no such list.
    /// `None` if the steps run out.
    fn values(&mut self) -> Option<Option<Vec<&'a Value>>> {
        let mut common: Option<Vec<_>> = None;
        for list in self.schemas.iter().flat_map(|schema| schema.lists()) {
            // A listed value may be large, so it costs a step for every 16 bytes.
            let sizes = list
                .iter()
                .map(|value| 1 + Node::Value(value).measure(usize::MAX).unwrap_or(0) / 16);
            self.expander.steps.take(sizes.sum())?;
            match &mut common {
                None => common = Some(list.iter().collect_vec()),
                Some(common) => {
                    let mut is_listed = also_in(list);
                    retain(common, &mut |value| is_listed(value));
                }
            }
        }
        Some(common)
    }

    fn form(&mut self, kind: Kind, values: Option<&[&Value]>) -> Option<FormId> {
        self.expander
            .steps
            .take(STEPS_PER_FORM + self.schemas.len())?;
        let form = match kind {
            Kind::Null | Kind::Boolean => Form::Boolean,
            Kind::Integer | Kind::Number => {
                let bounds = self
                    .schemas
                    .iter()
                    .map(|schema| schema.bounds)
                    .fold(Bounds::default(), Bounds::and);
                Form::Number(Numeric {
                    is_integer: kind == Kind::Integer,
                    bounds,
                    well_within: bounds.well_within(),
                })
            }
            Kind::String => Form::Text(Text {
                names: values
                    .map(|values| values.iter().filter_map(|value| value.as_str()).collect()),
                lengths: self.lengths(&|schema| schema.characters),
                patterns: self
                    .demands
                    .iter()
                    .filter_map(|demand| self.patterns[demand.schema].clone())
                    .collect_vec(),
            }),
            Kind::Array => Form::Array(self.array()?),
            Kind::Object => Form::Object(self.object(values.is_some())?),
        };
        self.forms.push(form);
        // Strings are listed in `Text::names`. For other types a `Listed` wraps the form, and `[1, 1.0]` lists only 1.
        if let Some(values) = values.filter(|_| kind != Kind::String) {
            let mut listed = Listed::default();
            for value in values {
                if listed.comparable.insert(comparable(value)) {
                    listed.texts.push(value.to_string());
                }
            }
            self.forms.push(Form::Listed(self.forms.len() - 1, listed));
        }
        Some(self.forms.len() - 1)
    }

    fn lengths(&self, of: &dyn Fn(&Subschema<'_>) -> Lengths) -> Lengths {
        self.schemas
            .iter()
            .map(|schema| of(schema))
            .fold(Lengths::default(), Lengths::and)
    }

    fn allows_nothing(&self, schema: Option<usize>) -> bool {
        schema.is_some_and(|schema| self.expander.schemas[schema].allows_nothing())
    }

    fn array(&mut self) -> Option<Array> {
        let longest = self
            .schemas
            .iter()
            .map(|schema| schema.prefix.len())
            .max()
            .unwrap_or(0);
        self.expander
            .steps
            .take(longest.saturating_mul(self.schemas.len()))?;
        let lengths = self.lengths(&|schema| {
            // `"prefixItems": [A, B]` with `"items": false` has at most 2 items.
            let max = self
                .allows_nothing(schema.other_items)
                .then_some(schema.prefix.len());
            schema.items.and(Lengths { min: 0, max })
        });
        let mut prefix = Vec::new();
        // The index one past the longest prefix gives the place of all further items.
        for index in 0..=longest {
            let item =
                |schema: &&Subschema<'_>| schema.prefix.get(index).copied().or(schema.other_items);
            let asked = self.schemas.iter().map(item).collect_vec();
            prefix.push(self.expander.place_for(&asked)?);
        }
        let rest = prefix.pop()?;
        Some(Array {
            prefix,
            rest,
            lengths,
            is_unique: self.schemas.iter().any(|schema| schema.is_unique),
        })
    }

    fn object(&mut self, is_listed: bool) -> Option<Object> {
        let mut written = Vec::new();
        for schema in &self.schemas {
            for &(name, _) in schema.declared() {
                written.push(name);
            }
        }
        // `"properties": {}` at the root is a tool without arguments. Further in, generators write it for a map.
        let is_root = self.demands.iter().any(|demand| demand.schema == ROOT);
        let is_root_with_properties = is_root && self.expander.schemas[ROOT].properties.is_some();
        let is_map = written.is_empty() && !is_root_with_properties;
        for schema in &self.schemas {
            written.extend_from_slice(&schema.required);
        }
        self.expander.steps.take(
            written
                .iter()
                .map(|name| self.schemas.len() + name.len() / 16)
                .sum(),
        )?;
        let names: NameTable = written.into_iter().collect();

        // A table with a row for each name and a column for each schema. A cell is that schema's property of that name,
        // or else its `additionalProperties`.
        let others = self
            .schemas
            .iter()
            .map(|schema| schema.other_properties)
            .collect_vec();
        let mut asked = others.repeat(names.count());
        for (column, schema) in self.schemas.iter().enumerate() {
            for &(name, id) in schema.declared() {
                asked[names.find(name)? * others.len() + column] = Some(id);
            }
        }
        let mut properties = Vec::with_capacity(names.count());
        for (row, name) in names.names().enumerate() {
            let place = self
                .expander
                .place_for(&asked[row * others.len()..][..others.len()])?;
            properties.push(Property {
                literal: LiteralKey::new(name),
                place,
                is_required: false,
            });
        }
        for schema in &self.schemas {
            for name in &schema.required {
                properties[names.find(name)?].is_required = true;
            }
        }
        let is_closed = self
            .schemas
            .iter()
            .any(|schema| self.allows_nothing(schema.other_properties));
        let is_open = self
            .schemas
            .iter()
            .any(|schema| schema.other_properties.is_some() || schema.may_know_more_keys);
        // `"additionalProperties": false` denies other keys, and `true` or a schema collects them. Without the keyword
        // they are passed on, unless one was plainly meant for a property.
        let key_policy = if is_closed {
            KeyPolicy::Denied
        } else if is_listed || is_map || is_open {
            KeyPolicy::AllCollected
        } else {
            KeyPolicy::Passed
        };
        let rest = self.expander.place_for(&others)?;
        let required = (0..properties.len())
            .filter(|&index| properties[index].is_required)
            .collect_vec();
        Some(Object {
            names,
            properties,
            required,
            key_policy,
            rest,
            lengths: self.lengths(&|schema| schema.keys),
        })
    }
}

fn accepts_null(schema: &Subschema<'_>) -> bool {
    let has_null_type = narrowed_by(schema, Kind::Null).is_some();
    has_null_type && schema.lists().all(|list| list.iter().any(Value::is_null))
}

fn narrowed_by(schema: &Subschema<'_>, kind: Kind) -> Option<Kind> {
    let Some(kinds) = &schema.kinds else {
        return Some(kind);
    };
    kinds.iter().find_map(|&allowed| common_kind(kind, allowed))
}
