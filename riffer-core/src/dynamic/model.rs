//! A schema as the reader follows it: no references, no `allOf`, and one flat choice for each value.
//!
//! A choice stands for one value of a call, and a branch is one way to fill it. `{"items": {"type": ["string",
//! "integer"]}}` has a choice for the items, with two branches. They refer to each other by number, so a recursive
//! schema needs no cycle of pointers.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Number, Value};

use super::bounds::{Bounds, Lengths};
use crate::json::{Kind, LiteralKey};
use crate::read::KeyPolicy;
use crate::schema::pattern::Matcher;
use crate::schema::types::{comparable, dedup};
use crate::shape::RootFacts;
use crate::support::name_table::NameTable;
use crate::support::names::Names;

pub(super) type ChoiceId = usize;
pub(super) type BranchId = usize;

/// The choice that takes any value.
pub(super) const ANY: ChoiceId = 0;

#[derive(Default)]
pub(super) struct Model {
    pub(super) root: ChoiceId,
    pub(super) choices: Vec<Choice>,
    pub(super) branches: Vec<Branch>,
    pub(super) unchecked: Vec<String>,
}

/// All that the schema allows for one value.
#[derive(Clone, Default)]
pub(super) struct Choice {
    pub(super) takes_null: bool,
    /// Whether `type` or `enum` names the type of any branch. A subschema without them has a branch for each type.
    pub(super) is_typed: bool,
    /// Whether a branch takes the string `"null"`, its length and pattern aside.
    pub(super) takes_quoted_null: bool,
    pub(super) branches: Vec<BranchId>,
    /// For each JSON type, the branch that decides alone about a value of that type, if there is one.
    pub(super) by_kind: [Option<BranchId>; Kind::COUNT],
    /// The branches of its objects, also those in a `Tagged` or `Listed` branch.
    pub(super) objects: Vec<BranchId>,
    /// The keys of all its objects, if it has several.
    pub(super) keys: NameTable,
}

/// The values of one JSON type that one branch of a schema allows.
pub(super) enum Branch {
    Boolean,
    Number(Numeric),
    Text(Text),
    Array(Array),
    Object(Object),
    /// Objects that one required key tells apart.
    Tagged(Tagged),
    /// An `enum` of anything but strings: the branch that reads the value, and the values.
    Listed(BranchId, Listed),
}

pub(super) struct Numeric {
    /// `Integer` or `Number`.
    pub(super) kind: Kind,
    pub(super) bounds: Bounds,
}

pub(super) struct Text {
    pub(super) names: Option<NameTable>,
    pub(super) lengths: Lengths,
    pub(super) patterns: Vec<Arc<Matcher>>,
}

pub(super) struct Array {
    pub(super) prefix: Vec<ChoiceId>,
    pub(super) rest: ChoiceId,
    pub(super) lengths: Lengths,
    pub(super) is_unique: bool,
}

pub(super) struct Object {
    pub(super) names: NameTable,
    pub(super) properties: Vec<Property>,
    /// The numbers of the required properties.
    pub(super) required: Vec<usize>,
    pub(super) key_policy: KeyPolicy,
    /// The choice of the other keys' values.
    pub(super) rest: ChoiceId,
    pub(super) lengths: Lengths,
}

pub(super) struct Property {
    pub(super) literal: LiteralKey,
    pub(super) choice: ChoiceId,
    pub(super) is_required: bool,
}

pub(super) struct Tagged {
    pub(super) tag: String,
    pub(super) literal: LiteralKey,
    pub(super) names: NameTable,
    /// The object for each name.
    pub(super) chosen: Vec<BranchId>,
}

#[derive(Default)]
pub(super) struct Listed {
    /// Each as JSON text, in the schema's order.
    pub(super) texts: Vec<String>,
    /// Each in the form in which `1` equals `1.0`.
    pub(super) comparable: HashSet<Value>,
}

impl Model {
    pub(super) fn add(&mut self, branch: Branch) -> BranchId {
        self.branches.push(branch);
        self.branches.len() - 1
    }

    pub(super) fn kind(&self, branch: BranchId) -> Kind {
        match &self.branches[branch] {
            Branch::Boolean => Kind::Boolean,
            Branch::Number(numeric) => numeric.kind,
            Branch::Text(_) => Kind::String,
            Branch::Array(_) => Kind::Array,
            Branch::Object(_) | Branch::Tagged(_) => Kind::Object,
            Branch::Listed(inner, _) => self.kind(*inner),
        }
    }

    /// The JSON types that a message says are expected. As for an `Option`, `null` is named only if it is alone.
    pub(super) fn kinds(&self, choice: &Choice) -> Vec<Kind> {
        let mut kinds: Vec<_> = choice.branches.iter().map(|&id| self.kind(id)).collect();
        dedup(&mut kinds);
        if kinds.is_empty() {
            kinds.push(Kind::Null);
        }
        kinds
    }

    /// The objects that a choice allows.
    pub(super) fn objects<'a>(&'a self, choice: &'a Choice) -> impl Iterator<Item = &'a Object> {
        choice
            .objects
            .iter()
            .filter_map(|&branch| self.object(branch))
    }

    pub(super) fn object(&self, branch: BranchId) -> Option<&Object> {
        match &self.branches[branch] {
            Branch::Object(object) => Some(object),
            _ => None,
        }
    }

    pub(super) fn text(&self, branch: BranchId) -> Option<&Text> {
        match &self.branches[branch] {
            Branch::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The branch that reads a listed value. Any other branch is its own.
    pub(super) fn unlisted(&self, branch: BranchId) -> BranchId {
        match self.branches[branch] {
            Branch::Listed(inner, _) => inner,
            _ => branch,
        }
    }
}

/// `[1, 1.0]` lists only 1.
impl<'a> FromIterator<&'a Value> for Listed {
    fn from_iter<I: IntoIterator<Item = &'a Value>>(values: I) -> Self {
        let mut listed = Self::default();
        for value in values {
            if listed.comparable.insert(comparable(value)) {
                listed.texts.push(value.to_string());
            }
        }
        listed
    }
}

impl Choice {
    pub(super) fn allows_nothing(&self) -> bool {
        self.branches.is_empty() && !self.takes_null
    }

    /// One that takes every type does not count: it is like a `Value`, whose strings are never decoded.
    #[inline]
    pub(super) fn has_several_types(&self) -> bool {
        let takes = |kind: Kind| self.by_kind[kind as usize].is_some();
        self.branches.len() > 1
            && !(takes(Kind::Boolean) && takes(Kind::Number) && takes(Kind::Object))
    }
}

impl Numeric {
    /// `5.0` is an integer, and `5.5` is not.
    pub(super) fn takes_type_of(&self, number: &Number) -> bool {
        self.kind == Kind::Number || number.as_f64().is_some_and(|float| float.fract() == 0.0)
    }
}

impl Array {
    #[inline]
    pub(super) fn choice(&self, index: usize) -> ChoiceId {
        self.prefix.get(index).copied().unwrap_or(self.rest)
    }
}

impl Object {
    /// Whether it names no key, and takes every one.
    #[inline]
    pub(super) fn is_map(&self) -> bool {
        self.properties.is_empty() && self.key_policy == KeyPolicy::AllCollected
    }
}

impl Text {
    /// Whether nothing but its `names`, if it has any, limits it.
    pub(super) fn is_unbounded(&self) -> bool {
        self.lengths.min == 0 && self.lengths.max == usize::MAX && self.patterns.is_empty()
    }
}

/// With more keys than this, comparing each key of a reply with them all would be slow, so the root
/// counts as taking any key.
const MAX_KEYS: usize = 512;

impl Model {
    fn root(&self) -> &Choice {
        &self.choices[self.root]
    }

    fn is_only(&self, kind: Kind) -> bool {
        self.kinds(self.root()) == [kind]
    }

    fn any_object(&self, test: fn(&Object) -> bool) -> bool {
        self.objects(self.root()).any(test)
    }

    fn properties(&self) -> impl Iterator<Item = (&str, &Property)> {
        let objects = self.objects(self.root());
        objects.flat_map(|object| object.names.names().zip(&object.properties))
    }
}

/// What is asked about the root before it is read.
impl RootFacts for Model {
    fn is_object(&self) -> bool {
        self.is_only(Kind::Object)
    }

    fn is_sequence(&self) -> bool {
        self.is_only(Kind::Array)
    }

    fn takes_empty(&self) -> bool {
        self.any_object(|_| true)
    }

    fn takes_null(&self) -> bool {
        self.root().takes_null
    }

    fn takes_any_key(&self) -> bool {
        self.any_object(|object| object.key_policy == KeyPolicy::AllCollected)
            || self.properties().nth(MAX_KEYS).is_some()
    }

    fn passes_keys_on(&self) -> bool {
        self.any_object(|object| object.key_policy == KeyPolicy::Passed)
    }

    fn any_key(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.properties().take(MAX_KEYS).any(|(name, _)| test(name))
    }

    fn any_field_of(&self, kind: Kind, test: &dyn Fn(&str) -> bool) -> bool {
        let takes_kind =
            |property: &Property| self.choices[property.choice].by_kind[kind as usize].is_some();
        let mut properties = self.properties().take(MAX_KEYS);
        properties.any(|(name, property)| takes_kind(property) && test(name))
    }
}
