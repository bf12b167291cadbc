//! Merges a set of clauses without choices into one form for each JSON type that they all allow.

use std::collections::HashSet;

use serde_json::Value;

use super::clause::Clause;
use super::expand::{Demand, Expander};
use crate::dynamic::model::{Array, Bounds, Form, FormId, Lengths, Listed, Numeric, Object, Property, Text};
use crate::json::{Kind, LiteralKey, Node};
use crate::read::Others;
use crate::schema::foreign::comparable;
use crate::support::name_table::NameTable;
use crate::support::names::Names;

/// In the order in which a message lists them.
const ALL_KINDS: [Kind; 5] = [Kind::Boolean, Kind::Number, Kind::String, Kind::Array, Kind::Object];
/// A form takes about as much memory as this many other steps.
const STEPS_PER_FORM: usize = 4;

pub(super) struct Merger<'m, 'a> {
    demands: &'m [Demand],
    clauses: Vec<&'a Clause<'a>>,
    expander: &'m mut Expander<'a>,
    forms: &'m mut Vec<Form>,
}

impl<'m, 'a> Merger<'m, 'a> {
    pub(super) fn new(demands: &'m [Demand], expander: &'m mut Expander<'a>, forms: &'m mut Vec<Form>) -> Self {
        let clauses = demands.iter().map(|demand| &expander.clauses[demand.clause]).collect();
        Self { demands, clauses, expander, forms }
    }

    /// Whether `null` meets the clauses, and the forms of the other values that do. `None` if the steps run out.
    pub(super) fn merge(mut self) -> Option<(bool, Vec<FormId>)> {
        let values = self.values()?;
        let takes_null = |clause: &Clause<'_>| {
            allows(clause, Kind::Null) && clause.lists.iter().all(|list| list.iter().any(Value::is_null))
        };
        let takes_null =
            self.demands.iter().zip(&self.clauses).all(|(demand, clause)| demand.spares_null || takes_null(clause));
        let mut forms = Vec::new();
        let named = self.clauses.iter().find_map(|clause| clause.kinds.as_deref());
        for &kind in named.unwrap_or(&ALL_KINDS) {
            let Some(kind) = self.narrowed(kind) else { continue };
            let listed: Option<Vec<_>> =
                values.as_ref().map(|all| all.iter().copied().filter(|value| is_of(value, kind)).collect());
            if listed.as_ref().is_none_or(|listed| !listed.is_empty()) {
                forms.push(self.form(kind, listed.as_deref())?);
            }
        }
        Some((takes_null, forms))
    }

    /// What is left of a type under all the clauses: `number` and `integer` leave `integer`.
    fn narrowed(&self, kind: Kind) -> Option<Kind> {
        let candidates =
            if kind == Kind::Number { &[Kind::Number, Kind::Integer] } else { std::slice::from_ref(&kind) };
        candidates
            .iter()
            .copied()
            .find(|&kind| kind != Kind::Null && self.clauses.iter().all(|clause| allows(clause, kind)))
    }

    /// The values that every `enum` and `const` has, if there is any such list.
    fn values(&mut self) -> Option<Option<Vec<&'a Value>>> {
        let mut common: Option<Vec<_>> = None;
        for list in self.clauses.iter().flat_map(|clause| &clause.lists) {
            // A step stands for some bytes of a value, which may be large.
            let sizes = list.iter().map(|value| 1 + Node::Value(value).measure(usize::MAX).unwrap_or(0) / 16);
            self.expander.steps.take(sizes.sum())?;
            match &mut common {
                None => common = Some(list.iter().collect()),
                Some(common) => {
                    let listed: HashSet<_> = list.iter().map(comparable).collect();
                    common.retain(|value| listed.contains(&comparable(value)));
                }
            }
        }
        Some(common)
    }

    fn form(&mut self, kind: Kind, values: Option<&[&Value]>) -> Option<FormId> {
        self.expander.steps.take(STEPS_PER_FORM + self.clauses.len())?;
        let form = match kind {
            Kind::Null | Kind::Boolean => Form::Boolean,
            Kind::Integer | Kind::Number => {
                let bounds = self.clauses.iter().map(|clause| clause.bounds).fold(Bounds::default(), Bounds::and);
                Form::Number(Numeric { is_integer: kind == Kind::Integer, bounds, well_within: bounds.well_within() })
            }
            Kind::String => Form::Text(Text {
                names: values.map(|values| values.iter().filter_map(|value| value.as_str()).collect()),
                lengths: self.lengths(|clause| clause.characters),
                patterns: self.clauses.iter().filter_map(|clause| clause.pattern.clone()).collect(),
            }),
            Kind::Array => Form::Array(self.array()?),
            Kind::Object => Form::Object(self.object(values.is_some())?),
        };
        self.forms.push(form);
        if let Some(values) = values.filter(|_| kind != Kind::String) {
            let mut listed = Listed::default();
            let distinct = values.iter().filter(|value| listed.comparable.insert(comparable(value)));
            listed.texts = distinct.map(ToString::to_string).collect();
            self.forms.push(Form::Listed(self.forms.len() - 1, listed));
        }
        Some(self.forms.len() - 1)
    }

    fn lengths(&self, of: impl Fn(&Clause<'_>) -> Lengths) -> Lengths {
        self.clauses.iter().map(|clause| of(clause)).fold(Lengths::default(), Lengths::and)
    }

    fn allows_nothing(&self, clause: Option<usize>) -> bool {
        clause.is_some_and(|clause| self.expander.clauses[clause].allows_nothing())
    }

    fn array(&mut self) -> Option<Array> {
        let longest = self.clauses.iter().map(|clause| clause.prefix.len()).max().unwrap_or(0);
        self.expander.steps.take(longest.saturating_mul(self.clauses.len()))?;
        let lengths = self.lengths(|clause| {
            let max = self.allows_nothing(clause.other_items).then_some(clause.prefix.len());
            clause.items.and(Lengths { min: 0, max })
        });
        let mut item = |index: usize| {
            let clauses =
                self.clauses.iter().filter_map(|clause| clause.prefix.get(index).copied().or(clause.other_items));
            self.expander.place_for(clauses)
        };
        let (prefix, rest) = ((0..longest).map(&mut item).collect::<Option<_>>()?, item(longest)?);
        Some(Array { prefix, rest, lengths, is_unique: self.clauses.iter().any(|clause| clause.is_unique) })
    }

    fn object(&mut self, is_listed: bool) -> Option<Object> {
        let declared = self.clauses.iter().flat_map(|clause| &clause.names).copied();
        let required = self.clauses.iter().flat_map(|clause| &clause.required).copied();
        let names = declared.clone().chain(required.clone());
        self.expander.steps.take(names.clone().map(|name| self.clauses.len() + name.len() / 16).sum())?;
        let names: NameTable = names.collect();
        let mut properties = Vec::with_capacity(names.count());
        for name in names.names() {
            let clauses = self
                .clauses
                .iter()
                .filter_map(|clause| clause.properties.get(name).copied().or(clause.other_properties));
            properties.push(Property {
                literal: LiteralKey::new(name),
                place: self.expander.place_for(clauses)?,
                is_required: false,
            });
        }
        for index in required.filter_map(|name| names.find(name)) {
            properties[index].is_required = true;
        }
        let any = |test: &dyn Fn(&Clause<'_>) -> bool| self.clauses.iter().any(|clause| test(clause));
        let others = if any(&|clause| self.allows_nothing(clause.other_properties)) {
            Others::Denied
        } else if is_listed
            || declared.count() == 0
            || any(&|clause| clause.other_properties.is_some() || clause.may_know_more_keys)
        {
            Others::AllCollected
        } else {
            Others::Passed
        };
        let rest = self.expander.place_for(self.clauses.iter().filter_map(|clause| clause.other_properties))?;
        let required = (0..properties.len()).filter(|&index| properties[index].is_required).collect();
        Some(Object { names, properties, required, others, rest, lengths: self.lengths(|clause| clause.keys) })
    }
}

fn allows(clause: &Clause<'_>, kind: Kind) -> bool {
    clause
        .kinds
        .as_ref()
        .is_none_or(|kinds| kinds.contains(&kind) || (kind == Kind::Integer && kinds.contains(&Kind::Number)))
}

fn is_of(value: &Value, kind: Kind) -> bool {
    match kind {
        Kind::Integer => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        _ => Node::Value(value).kind() == kind,
    }
}
