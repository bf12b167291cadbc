//! Builds a derived type's schema, in the plain subset that every client takes.

use super::amend::{amend, set_default};
use super::describe::{describe, flattened_docs, list_units, own_docs};
use super::patch::mark_patch_fields;
use super::rules::{apply_rules, integer, limit_length};
use super::sharing::Sharing;
use super::variants::merge_variants;
use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::plain::Schema;
use crate::shape::{Annotated, Enum, Extras, Field, Record, Rules, SchemaOverride, Shape, Variant};

pub(crate) fn build(shape: &Shape) -> Document {
    let mut builder = Builder::default();
    // A pass that finds a type to be repeated too much is thrown away. The next one puts that type in `$defs`.
    loop {
        let mut root = builder.build(shape, Position::Root);
        // MCP wants the root's type stated, also for a choice of objects, such as an untagged enum.
        let is_object = |branch: &Schema| branch.kind == Some(Kind::Object);
        if !root.any_of.is_empty() && root.any_of.iter().all(is_object) {
            root.kind = Some(Kind::Object);
        }
        if let Some(defs) = builder.sharing.finish_pass() {
            return Document::new(root, defs);
        }
    }
}

#[derive(Default)]
struct Builder {
    sharing: Sharing,
}

/// Where a value stands.
#[derive(Clone, Copy, PartialEq)]
enum Position<'a> {
    Root,
    Inner,
    /// It can be left out, so `null` need not be advertised.
    OptionalField,
    /// It shares its object with these tags, each with the name of its variant.
    Beside(&'a [(&'static str, &'static str)]),
}

impl Builder {
    fn build(&mut self, shape: &Shape, at: Position<'_>) -> Schema {
        match shape {
            Shape::Null => Schema::of(Kind::Null),
            Shape::Boolean => Schema::of(Kind::Boolean),
            Shape::Integer(range) => integer(*range),
            Shape::Float => Schema::of(Kind::Number),
            Shape::Text => Schema::of(Kind::String),
            Shape::Char => {
                let mut text = Schema::of(Kind::String);
                limit_length(&mut text, "Length", [Some(1); 2]);
                text
            }
            Shape::Formatted(format) => {
                let mut text = Schema::of(Kind::String);
                text.add_format(format);
                text
            }
            Shape::Any => with_tags(Schema::default(), at),
            // A field `Option<String>` is a string that is not required. In `Vec<Option<String>>` it is string or null.
            Shape::Optional(inner) => match at {
                Position::OptionalField | Position::Beside(_) => self.build(inner, at),
                _ => Schema::any_of([self.inner(inner), Schema::of(Kind::Null)]),
            },
            Shape::List(item) => array(self.inner(item), None),
            Shape::Set(item) => {
                let mut set = array(self.inner(item), None);
                set.constrain("uniqueItems", true.into());
                set
            }
            Shape::Array(item, len) => array(self.inner(item), Some(*len)),
            Shape::Tuple(items) => self.tuple(items),
            Shape::Map(values) => {
                let mut map = Schema::of(Kind::Object);
                map.open(self.inner(values));
                with_tags(map, at)
            }
            Shape::Record(record) => with_tags(self.record(record), at),
            Shape::Enum(of @ Enum { tag: Some(tag), .. }) => self.tagged(of, tag, at),
            Shape::Enum(of) => self.external(of),
            Shape::Untagged(variants) => self.untagged(variants, at),
            Shape::Foreign(foreign) => self.overridden(shape, (foreign.schema_override)(), at),
            Shape::Annotated(annotated) => self.annotated(annotated, at),
            Shape::Lazy(shape) => self.build(shape(), at),
        }
    }

    fn inner(&mut self, shape: &Shape) -> Schema {
        self.build(shape, Position::Inner)
    }

    /// Inlines a type, unless it turns out to contain itself or to be repeated too much. A use at the root or beside a
    /// tag is inlined all the same.
    fn annotated(&mut self, annotated: &Annotated, at: Position<'_>) -> Schema {
        let can_be_shared = matches!(at, Position::Inner | Position::OptionalField);
        let Some((name, full_name)) = annotated.name.filter(|_| can_be_shared) else {
            return self.inline(annotated, at);
        };
        let full_name = full_name();
        if let Some(reference) = self.sharing.enter(name, full_name) {
            return reference;
        }
        // A definition is shared by all uses, so it must not depend on whether this one can be left out.
        let is_bulky = self.sharing.is_bulky(full_name);
        let body = self.inline(annotated, if is_bulky { Position::Inner } else { at });
        self.sharing.leave(full_name, body)
    }

    fn inline(&mut self, of: &Annotated, at: Position<'_>) -> Schema {
        let mut schema = self.described(of.inner, of.description, of.extras, of.rules, at);
        amend(
            &mut schema,
            of.extras,
            at == Position::Root,
            &mut self.sharing,
        );
        schema
    }

    /// A shape, or what `with` or `schema_with` puts in its place, under its docs and rules.
    fn described(
        &mut self,
        shape: &Shape,
        description: &str,
        extras: &Extras,
        rules: Option<&Rules>,
        at: Position<'_>,
    ) -> Schema {
        let (shown, mut schema) = match (extras.schema_override)() {
            SchemaOverride::Nothing => (shape, self.build(shape, at)),
            SchemaOverride::Shape(shown) => (shown, self.build(shown, at)),
            given => (shape, self.overridden(shape, given, at)),
        };
        if let Some(rules) = rules {
            apply_rules(&mut schema, rules, shape);
        }
        describe(&mut schema, own_docs(description, extras), shown);
        schema
    }

    fn overridden(&mut self, shape: &Shape, given: SchemaOverride, at: Position<'_>) -> Schema {
        match given {
            SchemaOverride::Nothing => self.build(&Shape::Any, at),
            SchemaOverride::Shape(shown) => self.build(shown, at),
            SchemaOverride::Schema(schema) => {
                let mut schema = self.sharing.embed(schema);
                if let Shape::Foreign(reader) = shape.present() {
                    mark_patch_fields(&mut schema, self.sharing.defs_mut(), reader);
                }
                with_tags(schema, at)
            }
        }
    }

    /// `(f64, f64)` is an array of two numbers. Only a tuple such as `(String, f64)` gets `prefixItems`, which strict
    /// modes refuse.
    fn tuple(&mut self, items: &[Shape]) -> Schema {
        let items: Vec<_> = items.iter().map(|item| self.inner(item)).collect();
        let mut tuple = array(Schema::any_of(items.clone()), Some(items.len()));
        if items.iter().any(|item| *item != items[0]) {
            tuple.prefix = items;
        }
        tuple
    }

    fn record(&mut self, record: &Record) -> Schema {
        let mut schema = Schema::object(Vec::new(), Vec::new());
        for field in record.iter() {
            let property = self.field(field);
            schema.properties.push((field.name.into(), property));
            if field.is_required() {
                schema.required.push(field.name.into());
            }
        }
        if let Some((values, _)) = record.rest() {
            schema.open(self.inner(values));
        }
        schema.annotations.append(&flattened_docs(record));
        schema
    }

    fn field(&mut self, field: &Field) -> Schema {
        let default = (field.default)();
        // In a patch, leaving the field out means "unchanged" and `null` means "clear", so `null` is advertised.
        let is_patch = default.needs_absence();
        let at = if field.is_required() || is_patch {
            Position::Inner
        } else {
            Position::OptionalField
        };
        let mut schema = self.described(
            field.shape,
            field.description,
            field.extras,
            field.rules,
            at,
        );
        set_default(&mut schema, default.json.unwrap_or_default());
        amend(&mut schema, field.extras, false, &mut self.sharing);
        schema.annotations.is_patch |= is_patch || is_double_option(field.shape);
        schema
    }

    fn variant(&mut self, variant: &Variant, at: Position<'_>) -> Schema {
        let mut schema = self.build(variant.shape(), at);
        let docs = own_docs(variant.description, variant.extras);
        describe(&mut schema, docs, variant.shape());
        schema
    }

    fn untagged(&mut self, variants: &[Variant], at: Position<'_>) -> Schema {
        let mut branches = Vec::new();
        for variant in variants {
            if at.tags().is_empty() {
                branches.push(self.variant(variant, Position::Inner));
            // A variant such as `Text(String)` has no place for a tag, and is left out.
            } else if variant.shape().present().can_hold_tag() {
                branches.push(self.variant(variant, at));
            }
        }
        Schema::any_of(branches)
    }

    fn tagged(&mut self, of: &Enum, tag: &'static str, at: Position<'_>) -> Schema {
        let mut variants = Vec::new();
        for variant in of.variants {
            let tags = [at.tags(), &[(tag, variant.name)]].concat();
            variants.push((variant.name, self.variant(variant, Position::Beside(&tags))));
        }
        // Providers refuse `anyOf` at the root, so there the variants become one object.
        if at == Position::Root {
            return merge_variants(tag, &variants);
        }
        Schema::any_of(variants.into_iter().map(|(_, schema)| schema))
    }

    /// An externally tagged enum. `enum E { A, B, C(u8) }` is a choice of `"A"` or `"B"`, and `{"C": 1}`.
    fn external(&mut self, of: &Enum) -> Schema {
        let (units, keyed): (Vec<_>, _) = of.variants.iter().partition(|it| it.payload.is_none());
        let mut branches = Vec::new();
        if !units.is_empty() {
            let mut names = Schema::names(units.iter().map(|unit| unit.name).collect());
            list_units(&mut names, units);
            branches.push(names);
        }
        for variant in keyed {
            let property = (variant.name.into(), self.variant(variant, Position::Inner));
            branches.push(Schema::object(vec![property], vec![variant.name.into()]));
        }
        Schema::any_of(branches)
    }
}

impl<'a> Position<'a> {
    fn tags(self) -> &'a [(&'static str, &'static str)] {
        match self {
            Self::Beside(tags) => tags,
            _ => &[],
        }
    }
}

/// `Option<Option<T>>` is there to tell "clear" from "unchanged", however it is read.
fn is_double_option(shape: &Shape) -> bool {
    matches!(shape.resolved().without_attributes(), Shape::Optional(inner) if inner.is_option())
}

fn array(items: Schema, exact_length: Option<usize>) -> Schema {
    let mut array = Schema::of(Kind::Array);
    array.items = Some(items.into());
    limit_length(&mut array, "Items", [exact_length; 2]);
    array
}

/// Puts the enclosing enums' tags in front of an object's own properties. For the tag `op` and the variant `put`,
/// that is a required `"op": {"type": "string", "enum": ["put"]}`.
fn with_tags(mut object: Schema, at: Position<'_>) -> Schema {
    for &(tag, name) in at.tags().iter().rev() {
        object.kind.get_or_insert(Kind::Object);
        object.put_first(tag, Schema::names(vec![name]));
    }
    object
}
