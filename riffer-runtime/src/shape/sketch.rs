//! A shape as the signature in feedback shows it.

use serde_json::Value;

use super::{Annotated, Enum, Record, Shape, Stated, Variant};
use crate::error::{self, Issue, Parameter, Signed};

type Sketch = error::Sketch<'static, Named>;

/// A derived type, told from others by its full name.
#[derive(Clone, Copy)]
struct Named(&'static Annotated, &'static str);

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Signed for Shape {
    fn signature(&self, issues: &[Issue]) -> String {
        sketch(self).render(issues, &|Named(annotated, _)| sketch(annotated.inner))
    }
}

fn sketch(shape: &Shape) -> Sketch {
    match shape {
        Shape::Null => Sketch::Word("null"),
        Shape::Boolean => Sketch::Word("boolean"),
        Shape::Integer(_) => Sketch::Word("integer"),
        Shape::Float => Sketch::Word("number"),
        Shape::Text | Shape::Char | Shape::Formatted(_) => Sketch::Word("string"),
        Shape::Any => Sketch::Word("any"),
        Shape::Foreign(foreign) => stated((foreign.stated)(), false),
        Shape::Optional(inner) => Sketch::OneOf(vec![present(inner), Sketch::Word("null")]),
        Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => Sketch::List(sketch(item).into()),
        Shape::Tuple(items) => Sketch::Tuple(items.iter().map(sketch).collect()),
        Shape::Map(values) => Sketch::Object(Vec::new(), Some(sketch(values).into())),
        Shape::Record(record) => object(record),
        Shape::Enum(of) => variants(of),
        Shape::Untagged(variants) => {
            Sketch::OneOf(Variant::advertised(variants).map(|variant| sketch(variant.shape())).collect())
        }
        Shape::Annotated(annotated) => match annotated.name {
            Some((_, full_name)) => Sketch::Part(Named(annotated, full_name())),
            None => sketch(annotated.inner),
        },
        Shape::Lazy(shape) => sketch(shape()),
    }
}

/// A field that may be left out need not mention `null`.
fn present(shape: &Shape) -> Sketch {
    match shape {
        Shape::Optional(inner) => present(inner),
        Shape::Lazy(shape) => present(shape()),
        Shape::Foreign(foreign) => stated((foreign.stated)(), true),
        _ => sketch(shape),
    }
}

/// Of a foreign schema only the types are shown: `{"type": ["integer", "string"]}` gives `integer | string`.
fn stated(stated: Stated, is_optional: bool) -> Sketch {
    let schema = match stated {
        Stated::Shape(shape) => return if is_optional { present(shape) } else { sketch(shape) },
        Stated::Schema(schema) => schema,
        Stated::Nothing => Value::Null,
    };
    let is_named = |word: &&str| {
        schema["type"] == *word || schema["type"].as_array().is_some_and(|all| all.contains(&Value::from(*word)))
    };
    let words = ["boolean", "integer", "number", "string", "array", "object", "null"].into_iter().filter(is_named);
    let words: Vec<_> = words.filter(|word| !is_optional || *word != "null").map(Sketch::Word).collect();
    if words.is_empty() { Sketch::Word("any") } else { Sketch::OneOf(words) }
}

fn object(record: &Record) -> Sketch {
    let properties = record.advertised().map(|field| {
        let is_required = field.is_required();
        Parameter {
            name: field.name,
            is_required,
            value: if is_required { sketch(field.shape) } else { present(field.shape) },
        }
    });
    Sketch::Object(properties.collect(), record.rest().map(|(values, _)| sketch(values).into()))
}

fn variants(of: &Enum) -> Sketch {
    let required = |name, value| Parameter { name, is_required: true, value };
    if let Some(tag) = of.tag {
        let tagged = |variant: &Variant| {
            prepend(sketch(variant.shape().present()), &|| required(tag, Sketch::Names(vec![variant.name])))
        };
        return Sketch::OneOf(Variant::advertised(of.variants).map(tagged).collect());
    }
    let (units, keyed): (Vec<_>, Vec<_>) =
        Variant::advertised(of.variants).partition(|variant| variant.payload.is_none());
    let names = (!units.is_empty()).then(|| Sketch::Names(units.iter().map(|variant| variant.name).collect()));
    let keyed = keyed.iter().map(|variant| Sketch::Object(vec![required(variant.name, sketch(variant.shape()))], None));
    Sketch::OneOf(names.into_iter().chain(keyed).collect())
}

/// Puts a tag in front of the properties of each object that a variant can be.
fn prepend(payload: Sketch, tag: &dyn Fn() -> Parameter<'static, Named>) -> Sketch {
    match payload {
        Sketch::Object(properties, others) => Sketch::Object([tag()].into_iter().chain(properties).collect(), others),
        Sketch::OneOf(all) => Sketch::OneOf(all.into_iter().map(|one| prepend(one, tag)).collect()),
        Sketch::Part(Named(annotated, _)) => prepend(sketch(annotated.inner), tag),
        _ => Sketch::Object(vec![tag()], Some(Sketch::Word("any").into())),
    }
}
