//! A shape as the signature in feedback shows it.

use serde_json::Value;

use super::{Enum, Record, SchemaOverride, Shape, Variant};
use crate::error::{self, Issue, Parameter, PartId, Signed};

type SignatureNode = error::SignatureNode<'static>;

impl Signed for Shape {
    fn signature(&self, issues: &[Issue]) -> String {
        node(self).render(issues)
    }
}

fn node(shape: &Shape) -> SignatureNode {
    match shape {
        Shape::Null => SignatureNode::Word("null"),
        Shape::Boolean => SignatureNode::Word("boolean"),
        Shape::Integer(_) => SignatureNode::Word("integer"),
        Shape::Float => SignatureNode::Word("number"),
        Shape::Text | Shape::Char | Shape::Formatted(_) => SignatureNode::Word("string"),
        Shape::Any => SignatureNode::Word("any"),
        Shape::Foreign(foreign) => schema_override((foreign.schema_override)(), false),
        Shape::Optional(inner) => {
            SignatureNode::OneOf(vec![present(inner), SignatureNode::Word("null")])
        }
        Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => {
            SignatureNode::List(node(item).into())
        }
        Shape::Tuple(items) => SignatureNode::Tuple(items.iter().map(node).collect()),
        Shape::Map(values) => SignatureNode::Object(Vec::new(), Some(node(values).into())),
        Shape::Record(record) => object(record),
        Shape::Enum(of) => variants(of),
        Shape::Untagged(variants) => SignatureNode::OneOf(
            variants
                .iter()
                .map(|variant| node(variant.shape()))
                .collect(),
        ),
        Shape::Annotated(annotated) => match annotated.name {
            // A derived type is unfolded only when it is shown, since it may contain itself.
            Some((_, full_name)) => {
                let inner = annotated.inner;
                SignatureNode::Part(PartId::Type(full_name()), Box::new(|| node(inner)))
            }
            None => node(annotated.inner),
        },
        Shape::Lazy(shape) => node(shape()),
    }
}

/// A field that may be left out need not mention `null`.
fn present(shape: &Shape) -> SignatureNode {
    match shape {
        Shape::Optional(inner) => present(inner),
        Shape::Lazy(shape) => present(shape()),
        Shape::Foreign(foreign) => schema_override((foreign.schema_override)(), true),
        _ => node(shape),
    }
}

/// Of a foreign schema only the types are shown: `{"type": ["integer", "string"]}` gives `integer | string`.
fn schema_override(schema_override: SchemaOverride, is_optional: bool) -> SignatureNode {
    let schema = match schema_override {
        SchemaOverride::Shape(shape) => {
            return if is_optional {
                present(shape)
            } else {
                node(shape)
            };
        }
        SchemaOverride::Schema(schema) => schema,
        SchemaOverride::Nothing => Value::Null,
    };
    let is_named = |word: &str| {
        schema["type"] == word
            || schema["type"]
                .as_array()
                .is_some_and(|all| all.contains(&Value::from(word)))
    };
    let mut words = Vec::new();
    for word in [
        "boolean", "integer", "number", "string", "array", "object", "null",
    ] {
        if is_named(word) && (!is_optional || word != "null") {
            words.push(SignatureNode::Word(word));
        }
    }
    if words.is_empty() {
        SignatureNode::Word("any")
    } else {
        SignatureNode::OneOf(words)
    }
}

fn object(record: &Record) -> SignatureNode {
    let properties = record.iter().map(|field| {
        let is_required = field.is_required();
        Parameter {
            name: field.name,
            is_required,
            value: if is_required {
                node(field.shape)
            } else {
                present(field.shape)
            },
        }
    });
    SignatureNode::Object(
        properties.collect(),
        record.rest().map(|(values, _)| node(values).into()),
    )
}

fn variants(of: &Enum) -> SignatureNode {
    let required = |name, value| Parameter {
        name,
        is_required: true,
        value,
    };
    if let Some(tag) = of.tag {
        // `{"op": "add", "n": integer} | {"op": "clear"}`
        let tagged = |variant: &Variant| {
            prepend(node(variant.shape().present()), &|| {
                required(tag, SignatureNode::Names(vec![variant.name]))
            })
        };
        return SignatureNode::OneOf(of.variants.iter().map(tagged).collect());
    }
    // `"Clear" | {"Set": integer}`
    let mut units = Vec::new();
    let mut branches = Vec::new();
    for variant in of.variants {
        match variant.payload {
            None => units.push(variant.name),
            Some(_) => branches.push(SignatureNode::Object(
                vec![required(variant.name, node(variant.shape()))],
                None,
            )),
        }
    }
    if !units.is_empty() {
        branches.insert(0, SignatureNode::Names(units));
    }
    SignatureNode::OneOf(branches)
}

/// Puts a tag in front of the properties of each object that a variant can be.
fn prepend(payload: SignatureNode, tag: &dyn Fn() -> Parameter<'static>) -> SignatureNode {
    match payload {
        SignatureNode::Object(mut properties, others) => {
            properties.insert(0, tag());
            SignatureNode::Object(properties, others)
        }
        SignatureNode::OneOf(all) => {
            SignatureNode::OneOf(all.into_iter().map(|one| prepend(one, tag)).collect())
        }
        SignatureNode::Part(_, unfold) => prepend(unfold(), tag),
        _ => SignatureNode::Object(vec![tag()], Some(SignatureNode::Word("any").into())),
    }
}
