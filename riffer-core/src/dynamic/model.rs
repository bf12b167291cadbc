//! A schema as the reader follows it: no references, no `allOf`, and one flat choice for each value.
//!
//! A place is one value of a call, and a form is one way to fill it. `{"items": {"type": ["string", "integer"]}}` has a
//! place for the items, with two forms. Places and forms refer to each other by number, so a recursive schema needs no
//! cycle of pointers.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;

use crate::error::{Issue, Parameter, PartId, SignatureNode, Signed};
use crate::json::{Kind, LiteralKey};
use crate::read::KeyPolicy;
use crate::schema::bounds::{Bounds, Lengths};
use crate::schema::pattern::Matcher;
use crate::schema::types::comparable;
use crate::shape::RootFacts;
use crate::support::name_table::NameTable;
use crate::support::names::Names;
use crate::support::vectors::CollectVec;

pub(super) type PlaceId = usize;
pub(super) type FormId = usize;

/// The place that takes any value.
pub(super) const ANY: PlaceId = 0;

#[derive(Default)]
pub(super) struct Model {
    pub(super) root: PlaceId,
    pub(super) places: Vec<Place>,
    pub(super) forms: Vec<Form>,
    pub(super) unchecked: Vec<String>,
}

/// All that the schema allows for one value.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) takes_null: bool,
    /// It stands for one subschema that names no type, and so has a form for each.
    pub(super) is_untyped: bool,
    /// Whether a form takes the string `"null"`, its length and pattern aside.
    pub(super) takes_quoted_null: bool,
    pub(super) forms: Vec<FormId>,
    /// For each JSON type, the form that decides alone about a value of that type, if there is one.
    pub(super) sole: [Option<FormId>; Kind::COUNT],
    /// The forms of its objects, also those in a `Tagged` or `Listed` form.
    pub(super) objects: Vec<FormId>,
    /// The keys of all its objects, if it has several.
    pub(super) branch_keys: NameTable,
}

/// The values of one JSON type that one branch of a schema allows.
pub(super) enum Form {
    Boolean,
    Number(Numeric),
    Text(Text),
    Array(Array),
    Object(Object),
    /// Objects that one required key tells apart.
    Tagged(Tagged),
    /// An `enum` of anything but strings: the form that reads the value, and the values.
    Listed(FormId, Listed),
}

pub(super) struct Numeric {
    pub(super) is_integer: bool,
    pub(super) bounds: Bounds,
    /// A number whose nearest float is in here meets the `bounds`, and needs no exact comparison.
    pub(super) well_within: RangeInclusive<f64>,
}

#[derive(Default)]
pub(super) struct Text {
    pub(super) names: Option<NameTable>,
    pub(super) lengths: Lengths,
    pub(super) patterns: Vec<Arc<Matcher>>,
}

pub(super) struct Array {
    pub(super) prefix: Vec<PlaceId>,
    pub(super) rest: PlaceId,
    pub(super) lengths: Lengths,
    pub(super) is_unique: bool,
}

pub(super) struct Object {
    pub(super) names: NameTable,
    pub(super) properties: Vec<Property>,
    /// The numbers of the required properties.
    pub(super) required: Vec<usize>,
    pub(super) key_policy: KeyPolicy,
    /// The place of the other keys' values.
    pub(super) rest: PlaceId,
    pub(super) lengths: Lengths,
}

pub(super) struct Property {
    pub(super) literal: LiteralKey,
    pub(super) place: PlaceId,
    pub(super) is_required: bool,
}

pub(super) struct Tagged {
    pub(super) tag: String,
    pub(super) names: NameTable,
    /// The object for each name.
    pub(super) chosen: Vec<FormId>,
}

#[derive(Default)]
pub(super) struct Listed {
    /// Each as JSON text, in the schema's order.
    pub(super) texts: Vec<String>,
    /// Each in the form in which `1` equals `1.0`.
    pub(super) comparable: HashSet<Value>,
}

impl Model {
    pub(super) fn kind(&self, form: FormId) -> Kind {
        match &self.forms[form] {
            Form::Boolean => Kind::Boolean,
            Form::Number(Numeric {
                is_integer: true, ..
            }) => Kind::Integer,
            Form::Number(_) => Kind::Number,
            Form::Text(_) => Kind::String,
            Form::Array(_) => Kind::Array,
            Form::Object(_) | Form::Tagged(_) => Kind::Object,
            Form::Listed(inner, _) => self.kind(*inner),
        }
    }

    /// The JSON types that a message says are expected. As for an `Option`, `null` is named only if it is alone.
    pub(super) fn kinds(&self, place: &Place) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for kind in place.forms.iter().map(|&form| self.kind(form)) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        if kinds.is_empty() {
            kinds.push(Kind::Null);
        }
        kinds
    }

    /// The objects that a place allows.
    pub(super) fn objects<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Object> {
        place.objects.iter().filter_map(|&form| self.object(form))
    }

    pub(super) fn object(&self, form: FormId) -> Option<&Object> {
        match &self.forms[form] {
            Form::Object(object) => Some(object),
            _ => None,
        }
    }

    pub(super) fn text(&self, form: FormId) -> Option<&Text> {
        match &self.forms[form] {
            Form::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The form that reads a listed value. Any other form is its own.
    pub(super) fn unlisted(&self, form: FormId) -> FormId {
        match self.forms[form] {
            Form::Listed(inner, _) => inner,
            _ => form,
        }
    }
}

impl Numeric {
    pub(super) fn new(kind: Kind, bounds: Bounds) -> Self {
        Self {
            is_integer: kind == Kind::Integer,
            bounds,
            well_within: bounds.well_within(),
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

impl Place {
    pub(super) fn allows_nothing(&self) -> bool {
        self.forms.is_empty() && !self.takes_null
    }
}

impl Array {
    #[inline]
    pub(super) fn place(&self, index: usize) -> PlaceId {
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
        self.lengths == Lengths::default() && self.patterns.is_empty()
    }
}

/// With more keys than this, comparing each key of a reply with them all would be slow.
const MAX_KEYS: usize = 512;

impl Model {
    fn root(&self) -> &Place {
        &self.places[self.root]
    }

    fn is_only(&self, kind: Kind) -> bool {
        !self.root().forms.is_empty()
            && self
                .root()
                .forms
                .iter()
                .all(|&form| self.kind(form) == kind)
    }

    fn any_object(&self, test: fn(&Object) -> bool) -> bool {
        self.objects(self.root()).any(test)
    }

    fn any_property(&self, test: &dyn Fn(&str, &Place) -> bool) -> bool {
        let mut left = MAX_KEYS;
        self.objects(self.root()).any(|object| {
            let count = object.properties.len().min(left);
            left -= count;
            (0..count).any(|index| {
                test(
                    object.names.name(index),
                    &self.places[object.properties[index].place],
                )
            })
        })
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
        // A root with more keys than `any_property` looks at counts as taking any key.
        self.any_object(|object| object.key_policy == KeyPolicy::AllCollected)
            || self
                .objects(self.root())
                .map(|object| object.names.count())
                .sum::<usize>()
                > MAX_KEYS
    }

    fn passes_keys_on(&self) -> bool {
        self.any_object(|object| object.key_policy == KeyPolicy::Passed)
    }

    fn any_key(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.any_property(&|name, _| test(name))
    }

    fn any_field_of(&self, kind: Kind, test: &dyn Fn(&str) -> bool) -> bool {
        self.any_property(&|name, place| place.sole[kind as usize].is_some() && test(name))
    }
}

/// More branches or values than this never fit the line.
const MAX_SHOWN: usize = 500;

/// The schema as the signature in feedback shows it.
impl Signed for Model {
    fn signature(&self, issues: &[Issue]) -> String {
        self.part(self.root, false).render(issues)
    }
}

impl Model {
    /// A place that is described only when it is shown. If it may be left out, it need not mention `null`.
    fn part(&self, id: PlaceId, is_optional: bool) -> SignatureNode<'_> {
        SignatureNode::Part(
            PartId::Place { id, is_optional },
            Box::new(move || self.place_node(id, is_optional)),
        )
    }

    fn place_node(&self, id: PlaceId, is_optional: bool) -> SignatureNode<'_> {
        let place = &self.places[id];
        // `{}` is shown as `any`, `{"type": "null"}` as `null`, and `false` as `never`.
        match place.forms[..] {
            _ if id == ANY => SignatureNode::Word("any"),
            [] => SignatureNode::Word(if place.takes_null { "null" } else { "never" }),
            // `properties` without a `type` lets every other type through, but an object is what is wanted.
            [.., last] if place.is_untyped && self.has_properties(last) => {
                self.form_node(last, place)
            }
            _ => {
                let forms = place
                    .forms
                    .iter()
                    .take(MAX_SHOWN)
                    .map(|&form| self.form_node(form, place));
                let mut branches = forms.collect_vec();
                if place.takes_null && !is_optional {
                    branches.push(SignatureNode::Word("null"));
                }
                SignatureNode::OneOf(branches)
            }
        }
    }

    fn has_properties(&self, form: FormId) -> bool {
        self.object(form)
            .is_some_and(|object| !object.properties.is_empty())
    }

    fn form_node(&self, form: FormId, place: &Place) -> SignatureNode<'_> {
        let part = |place: &PlaceId| self.part(*place, false);
        match &self.forms[form] {
            Form::Boolean => SignatureNode::Word("boolean"),
            Form::Number(numeric) => SignatureNode::Word(if numeric.is_integer {
                "integer"
            } else {
                "number"
            }),
            Form::Text(text) => match &text.names {
                Some(names) => SignatureNode::Names(names.names().take(MAX_SHOWN).collect_vec()),
                None => SignatureNode::Word("string"),
            },
            Form::Array(array) if array.prefix.is_empty() => {
                SignatureNode::List(part(&array.rest).into())
            }
            Form::Array(array) => {
                SignatureNode::Tuple(array.prefix.iter().take(MAX_SHOWN).map(part).collect_vec())
            }
            Form::Object(object) => self.object_node(object),
            Form::Tagged(_) => {
                let objects = place.objects.iter().take(MAX_SHOWN);
                SignatureNode::OneOf(
                    objects
                        .map(|&form| self.form_node(form, place))
                        .collect_vec(),
                )
            }
            Form::Listed(_, listed) => SignatureNode::OneOf(
                listed
                    .texts
                    .iter()
                    .take(MAX_SHOWN)
                    .map(|text| SignatureNode::Json(text))
                    .collect_vec(),
            ),
        }
    }

    fn object_node<'a>(&'a self, object: &'a Object) -> SignatureNode<'a> {
        let properties = object
            .names
            .names()
            .zip(&object.properties)
            .map(|(name, property)| {
                let is_required = property.is_required;
                Parameter {
                    name,
                    is_required,
                    value: self.part(property.place, !is_required),
                }
            });
        // Other keys are shown for a map, or if they have a schema. `"additionalProperties": true` adds nothing.
        let shows_rest = object.key_policy == KeyPolicy::AllCollected
            && (object.rest != ANY || object.properties.is_empty());
        let rest = shows_rest.then(|| self.part(object.rest, false).into());
        SignatureNode::Object(properties.collect_vec(), rest)
    }
}
