//! A schema as the signature in feedback shows it.

use std::collections::HashSet;

use super::model::{ANY, Branch, BranchId, ChoiceId, Model, Object, Text};
use crate::error::{Issue, Parameter, PartId, SignatureNode, Signed};
use crate::json::Kind;
use crate::read::KeyPolicy;
use crate::support::names::Names;

/// More branches or values than this never fit the line.
const MAX_SHOWN: usize = 500;

fn first_shown<T>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.take(MAX_SHOWN).collect()
}

impl Signed for Model {
    fn signature(&self, issues: &[Issue]) -> String {
        self.part(self.root, false).render(issues)
    }
}

impl Model {
    /// A choice that is described only when it is shown. If it may be left out, it need not mention `null`.
    fn part(&self, id: ChoiceId, is_optional: bool) -> SignatureNode<'_> {
        let describe = move || self.choice_node(id, is_optional);
        SignatureNode::Part(PartId::Choice { id, is_optional }, Box::new(describe))
    }

    fn choice_node(&self, id: ChoiceId, is_optional: bool) -> SignatureNode<'_> {
        let choice = &self.choices[id];
        if id == ANY {
            return SignatureNode::Word("any");
        }
        if choice.allows_nothing() {
            return SignatureNode::Word("never");
        }
        // `properties` without a `type` lets every other type through, but an object is what is wanted.
        let wants_object =
            !choice.is_typed && self.objects(choice).any(|it| !it.properties.is_empty());
        let branches = if wants_object {
            &choice.objects
        } else {
            &choice.branches
        };
        let mut nodes = Vec::new();
        let mut words = HashSet::new();
        for &branch in branches.iter().take(MAX_SHOWN) {
            match self.branch_node(branch, &choice.objects) {
                // Strings of several patterns are one `string`.
                SignatureNode::Word(word) if !words.insert(word) => {}
                node => nodes.push(node),
            }
        }
        if nodes.is_empty() || (choice.takes_null && !is_optional && !wants_object) {
            nodes.push(SignatureNode::Word("null"));
        }
        SignatureNode::OneOf(nodes)
    }

    /// `objects` are those of its choice.
    fn branch_node(&self, id: BranchId, objects: &[BranchId]) -> SignatureNode<'_> {
        let part = |&id: &ChoiceId| self.part(id, false);
        match &self.branches[id] {
            Branch::Boolean => SignatureNode::Word("boolean"),
            Branch::Number(numeric) if numeric.kind == Kind::Integer => {
                SignatureNode::Word("integer")
            }
            Branch::Number(_) => SignatureNode::Word("number"),
            Branch::Text(Text {
                names: Some(names), ..
            }) => SignatureNode::Names(first_shown(names.names())),
            Branch::Text(_) => SignatureNode::Word("string"),
            Branch::Array(array) if array.prefix.is_empty() => {
                SignatureNode::List(part(&array.rest).into())
            }
            Branch::Array(array) => {
                SignatureNode::Tuple(first_shown(array.prefix.iter().map(part)))
            }
            Branch::Object(object) => self.object_node(object),
            Branch::Tagged(_) => {
                let objects = objects.iter().map(|&id| self.branch_node(id, &[]));
                SignatureNode::OneOf(first_shown(objects))
            }
            Branch::Listed(_, listed) => {
                let values = listed.texts.iter().map(|text| SignatureNode::Json(text));
                SignatureNode::OneOf(first_shown(values))
            }
        }
    }

    fn object_node<'a>(&'a self, object: &'a Object) -> SignatureNode<'a> {
        let properties = object.names.names().zip(&object.properties);
        let parameters = properties.map(|(name, property)| Parameter {
            name,
            is_required: property.is_required,
            value: self.part(property.choice, !property.is_required),
        });
        // Other keys are shown for a map, or if they have a schema. `"additionalProperties": true` adds nothing.
        let shows_rest = object.key_policy == KeyPolicy::AllCollected
            && (object.rest != ANY || object.properties.is_empty());
        let rest = shows_rest.then(|| self.part(object.rest, false).into());
        SignatureNode::Object(parameters.collect(), rest)
    }
}
