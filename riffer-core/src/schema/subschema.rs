//! The model of a foreign schema: a list of subschemas that refer to one another by position.

use serde_json::Value;

use super::budget::{ENTRY, size_of_value};
use crate::json::Kind;

/// A position in the list.
pub(crate) type Id = usize;

/// The whole schema.
pub(crate) const ROOT: Id = 0;

/// What a schema says about one value. It has `any_of` or `assertions`, never both.
#[derive(Default)]
pub(crate) struct Subschema<'a> {
    /// As it was written.
    pub(crate) source: Option<&'a Value>,
    /// The key that it stands under, if a `$ref` leads to it.
    pub(crate) name: Option<String>,
    /// What else the value has to meet: `$ref`, `allOf` and each choice. It is empty in the normal form.
    pub(crate) all_of: Vec<Id>,
    pub(crate) any_of: Vec<Id>,
    pub(crate) assertions: Assertions<'a>,
    pub(crate) annotations: Vec<Annotation<'a>>,
    /// The values of the keywords that are not enforced.
    pub(crate) unchecked: Vec<&'a Value>,
}

#[derive(Default, PartialEq)]
pub(crate) struct Assertions<'a> {
    /// It is empty if no value is allowed.
    pub(crate) kinds: Option<Vec<Kind>>,
    /// `enum` and `const`.
    pub(crate) values: Option<Vec<&'a Value>>,
    /// The keywords such as `minimum` and `pattern`. One may come several times.
    pub(crate) limits: Vec<(&'a str, &'a Value)>,
    pub(crate) prefix: Vec<Id>,
    pub(crate) items: Option<Id>,
    pub(crate) properties: Option<Vec<(&'a str, Id)>>,
    pub(crate) required: Vec<&'a str>,
    pub(crate) additional: Option<Id>,
    /// What `patternProperties` or a condition lets other keys hold. It is advertised, but not enforced.
    pub(crate) unchecked_additional: Option<Id>,
    /// Whether `properties` is meant as the list of its keys. Generators also write an empty one for a map.
    pub(crate) lists_keys: bool,
    /// A keyword that is not enforced may give a meaning to keys that `properties` lacks.
    pub(crate) may_know_more_keys: bool,
    /// The keys that `if`, `then` and their like name. They are not checked, but are not unknown either.
    pub(crate) conditional_keys: Vec<&'a str>,
}

/// Something that is only told to the model.
#[derive(Clone, Copy)]
pub(crate) enum Annotation<'a> {
    /// A keyword of the plain subset, such as `default`.
    Keyword(&'a str, &'a Value),
    /// A keyword that is unknown, broken or not supported. Its pointers start from `base`.
    Described {
        name: &'a str,
        value: &'a Value,
        base: &'a Value,
    },
    /// A key of `patternProperties`.
    KeyPattern(&'a str),
    /// Some of the schema was too much work to follow.
    Incomplete,
}

impl Subschema<'_> {
    /// Stands in for a part that is not followed. It asks for nothing, but may have declared any key.
    pub(super) fn unknown() -> Self {
        let mut unknown = Self::default();
        unknown.assertions.may_know_more_keys = true;
        unknown
    }

    pub(super) fn has_assertions(&self) -> bool {
        self.assertions != Assertions::default()
    }

    /// The subschemas that reading a value can come to next.
    pub(crate) fn children(&self) -> Vec<Id> {
        let own = &self.assertions;
        let mut children: Vec<_> = own.declared().iter().map(|&(_, id)| id).collect();
        children.extend(own.prefix.iter().chain(&own.items).chain(&own.additional));
        children.extend(&self.any_of);
        children
    }

    /// About the bytes that a copy takes, without its children.
    pub(crate) fn size(&self) -> usize {
        let own = &self.assertions;
        let annotations = self.annotations.iter().map(|annotation| match *annotation {
            Annotation::Keyword(name, value) | Annotation::Described { name, value, .. } => {
                name.len() + size_of_value(value)
            }
            Annotation::KeyPattern(pattern) => pattern.len(),
            Annotation::Incomplete => 0,
        });
        let limits = own.limits.iter().map(|(_, value)| value);
        let values = limits.chain(own.values.iter().flatten());
        let keys = own.declared().iter().map(|(key, _)| key);
        let entries = 1 + self.all_of.len() + self.any_of.len() + own.prefix.len();
        let texts = annotations.chain(
            keys.chain(&own.required)
                .chain(&own.conditional_keys)
                .map(|key| key.len()),
        );
        let texts: usize = texts.map(|len| ENTRY + len).sum();
        ENTRY * entries
            + texts
            + values
                .map(|value| ENTRY + size_of_value(value))
                .sum::<usize>()
    }
}

impl<'a> Assertions<'a> {
    /// Its `properties`, in their order.
    pub(crate) fn declared(&self) -> &[(&'a str, Id)] {
        self.properties.as_deref().unwrap_or_default()
    }

    /// The values that it gives one keyword.
    pub(crate) fn limit(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        let limits = self.limits.iter();
        limits.filter_map(move |&(name, value)| (name == keyword).then_some(value))
    }

    pub(crate) fn allows_nothing(&self) -> bool {
        self.kinds.as_ref().is_some_and(Vec::is_empty)
    }
}
