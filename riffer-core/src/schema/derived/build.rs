//! Builds a derived type's schema, in the plain subset that every client takes.

use super::amend::{amend, apply_rules, set_default};
use super::describe::{describe, flattened_docs, list_units, own_docs};
use super::keywords::{float, integer, string, with_length};
use super::patch::mark_patch_fields;
use super::sharing::Sharing;
use super::variants::merge_variants;
use crate::json::Kind;
use crate::schema::document::Document;
use crate::schema::plain::Schema;
use crate::shape::{
    Annotated, Enum, Extras, Field, Foreign, Record, Rules, SchemaOverride, Shape, Variant,
};

pub(crate) fn build(shape: &Shape) -> Document {
    let mut builder = Builder::default();
    // A pass that finds a type to be repeated too much is thrown away. The next one puts that type in `$defs`.
    loop {
        let root = builder.build(
            shape,
            Surroundings {
                root: true,
                ..Surroundings::default()
            },
        );
        if let Some(defs) = builder.sharing.finish_pass() {
            return Document::new(with_root_type(root), defs);
        }
    }
}

/// MCP wants the root's type stated, also for a choice of objects: an untagged enum, or a struct with a flattened enum.
fn with_root_type(mut root: Schema) -> Schema {
    let is_object = |branch: &Schema| branch.kind == Some(Kind::Object);
    if !root.any_of.is_empty() && root.any_of.iter().all(is_object) {
        root.kind = Some(Kind::Object);
    }
    root
}

#[derive(Default)]
struct Builder {
    sharing: Sharing,
    /// The types that are being inlined for the constraints on them.
    constrained: Vec<&'static str>,
}

/// What the surroundings add to a shape.
#[derive(Clone, Copy, Default)]
struct Surroundings<'a> {
    root: bool,
    /// The value can be left out, so `null` need not be advertised.
    omittable: bool,
    rules: Option<&'a Rules<'a>>,
    /// The tags that share this object, each with the name of its variant.
    tags: &'a [(&'static str, &'static str)],
}

impl Builder {
    fn inner(&mut self, shape: &Shape) -> Schema {
        self.build(shape, Surroundings::default())
    }

    fn build(&mut self, shape: &Shape, around: Surroundings<'_>) -> Schema {
        let rules = around.rules.unwrap_or(&Rules::NONE);
        let for_items = rules.for_items();
        let around_item = Surroundings {
            rules: for_items.as_ref(),
            ..Surroundings::default()
        };
        match shape {
            Shape::Null => Schema::of(Kind::Null),
            Shape::Boolean => Schema::of(Kind::Boolean),
            Shape::Integer(range) => integer(*range, rules),
            Shape::Float => float(rules),
            Shape::Text => string(None, rules),
            Shape::Char => with_length(string(None, rules), "Length", [Some(1); 2]),
            Shape::Formatted(format) => string(Some(format), rules),
            Shape::Any => self.schema_override(SchemaOverride::Nothing, None, around),
            // A field `Option<String>` is a string that is not required. In `Vec<Option<String>>` it is string or null.
            Shape::Optional(inner)
                if around.omittable || rules.required || !around.tags.is_empty() =>
            {
                self.build(inner, around)
            }
            Shape::Optional(inner) => Schema::any_of([
                self.build(
                    inner,
                    Surroundings {
                        root: false,
                        ..around
                    },
                ),
                Schema::of(Kind::Null),
            ]),
            Shape::List(item) => array(self.build(item, around_item), rules.length_bounds()),
            Shape::Set(item) => {
                let mut set = array(self.build(item, around_item), rules.length_bounds());
                set.constrain("uniqueItems", true.into());
                set
            }
            Shape::Array(item, len) => array(self.build(item, around_item), [Some(*len); 2]),
            Shape::Tuple(items) => self.tuple(items, around_item),
            Shape::Map(values) => {
                let mut map = Schema::of(Kind::Object);
                map.open(self.inner(values));
                // The schema counts a tag as a key, so at most 3 entries beside one tag give `maxProperties: 4`.
                let with_tag = |len: usize| len.saturating_add(around.tags.len());
                let lengths = rules.length_bounds().map(|len| len.map(with_tag));
                with_tags(with_length(map, "Properties", lengths), around)
            }
            Shape::Record(record) => with_tags(self.record(record), around),
            Shape::Enum(of @ Enum { tag: Some(tag), .. }) => self.tagged(of, tag, around),
            Shape::Enum(of) => self.external(of),
            Shape::Untagged(variants) => {
                // Inside a tagged enum, a variant such as `Text(String)` has no place for the tag, and is left out.
                let possible = variants
                    .iter()
                    .filter(|v| around.tags.is_empty() || v.shape().present().can_hold_tag());
                Schema::any_of(
                    possible.map(|variant| self.variant(variant, around.tags, around.rules)),
                )
            }
            Shape::Foreign(foreign) => {
                self.schema_override((foreign.schema_override)(), Some(foreign), around)
            }
            Shape::Annotated(annotated) => self.annotated(annotated, around),
            Shape::Lazy(shape) => self.build(shape(), around),
        }
    }

    /// Inlines a type, unless it turns out to contain itself or to be repeated too much. A use at the root, or with
    /// constraints or a tag of its own, is inlined all the same, unless it lies inside another such use of its type.
    fn annotated(&mut self, annotated: &Annotated, around: Surroundings<'_>) -> Schema {
        let can_be_shared = !around.root && around.tags.is_empty();
        let Some((name, full_name)) = annotated.name.filter(|_| can_be_shared) else {
            return self.inline(annotated, around);
        };
        let full_name = full_name();
        let takes_rules = !matches!(annotated.inner, Shape::Record(_) | Shape::Enum(_));
        if takes_rules
            && around.rules.is_some_and(Rules::are_advertised)
            && !self.constrained.contains(&full_name)
        {
            self.constrained.push(full_name);
            let schema = self.inline(annotated, around);
            self.constrained.pop();
            return schema;
        }
        let around = Surroundings {
            rules: around.rules.filter(|rules| !rules.are_advertised()),
            ..around
        };
        if let Some(reference) = self.sharing.enter(name, full_name) {
            return reference;
        }
        // A definition is shared by all uses, so it must not depend on whether this one can be left out.
        let around = if self.sharing.is_bulky(full_name) {
            Surroundings::default()
        } else {
            around
        };
        let body = self.inline(annotated, around);
        self.sharing.leave(full_name, body)
    }

    fn inline(&mut self, annotated: &Annotated, around: Surroundings<'_>) -> Schema {
        let both = annotated.rules.zip(around.rules);
        let both = both.map(|(own, outer)| own.and(outer));
        let rules = both.as_ref().or(annotated.rules).or(around.rules);
        let mut schema = self.described(
            annotated.inner,
            annotated.description,
            annotated.extras,
            Surroundings { rules, ..around },
        );
        amend(
            &mut schema,
            (annotated.extras.keywords)(),
            around.root,
            &mut self.sharing,
        );
        schema
    }

    /// A shape, or what `with` or `schema_with` puts in its place, under its docs.
    fn described(
        &mut self,
        shape: &Shape,
        description: &str,
        extras: &Extras,
        around: Surroundings<'_>,
    ) -> Schema {
        let reader = match shape.present() {
            Shape::Foreign(foreign) => Some(*foreign),
            _ => None,
        };
        let (shown, mut schema) = match (extras.schema_override)() {
            SchemaOverride::Nothing => (shape, self.build(shape, around)),
            schema_override @ SchemaOverride::Shape(shown) => {
                (shown, self.schema_override(schema_override, reader, around))
            }
            schema_override @ SchemaOverride::Schema(_) => {
                (shape, self.schema_override(schema_override, reader, around))
            }
        };
        describe(&mut schema, own_docs(description, extras), shown);
        schema
    }

    fn schema_override(
        &mut self,
        schema_override: SchemaOverride,
        reader: Option<&Foreign>,
        around: Surroundings<'_>,
    ) -> Schema {
        let mut schema = match schema_override {
            SchemaOverride::Shape(shape) => self.build(
                shape,
                Surroundings {
                    rules: None,
                    ..around
                },
            ),
            SchemaOverride::Schema(schema) => {
                let mut schema = self.sharing.embed(schema);
                if let Some(reader) = reader {
                    mark_patch_fields(&mut schema, self.sharing.defs_mut(), reader);
                }
                with_tags(schema, around)
            }
            SchemaOverride::Nothing => with_tags(Schema::default(), around),
        };
        apply_rules(&mut schema, around.rules.unwrap_or(&Rules::NONE));
        schema
    }

    /// Items that are all alike need no `prefixItems`, which strict modes refuse.
    fn tuple(&mut self, items: &[Shape], around_item: Surroundings<'_>) -> Schema {
        let items: Vec<_> = items
            .iter()
            .map(|item| self.build(item, around_item))
            .collect();
        let mut tuple = array(Schema::any_of(items.clone()), [Some(items.len()); 2]);
        // `(f64, f64)` is an array of two numbers. Only one such as `(String, f64)` gets `prefixItems`.
        if items.iter().any(|item| *item != items[0]) {
            tuple.prefix = items;
        }
        tuple
    }

    fn record(&mut self, record: &Record) -> Schema {
        let mut schema = Schema::object(Vec::new(), Vec::new());
        for field in record.iter() {
            schema
                .properties
                .push((field.name.into(), self.field(field)));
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
        let around = Surroundings {
            omittable: !field.is_required() && !is_patch,
            rules: field.rules,
            ..Surroundings::default()
        };
        let mut schema = self.described(field.shape, field.description, field.extras, around);
        set_default(&mut schema, default.json.unwrap_or_default());
        amend(
            &mut schema,
            (field.extras.keywords)(),
            false,
            &mut self.sharing,
        );
        schema.annotations.is_patch |= is_patch || is_double_option(field);
        schema
    }

    fn variant(
        &mut self,
        variant: &Variant,
        tags: &[(&'static str, &'static str)],
        rules: Option<&Rules>,
    ) -> Schema {
        let mut schema = self.build(
            variant.shape(),
            Surroundings {
                tags,
                rules,
                ..Surroundings::default()
            },
        );
        describe(
            &mut schema,
            own_docs(variant.description, variant.extras),
            variant.shape(),
        );
        schema
    }

    fn tagged(&mut self, of: &Enum, tag: &'static str, around: Surroundings<'_>) -> Schema {
        let mut variants = Vec::new();
        for variant in of.variants {
            let tags = [around.tags, &[(tag, variant.name)]].concat();
            variants.push((variant.name, self.variant(variant, &tags, None)));
        }
        // Providers refuse `anyOf` at the root, so there the variants become one object.
        if around.root {
            return merge_variants(tag, &variants);
        }
        Schema::any_of(variants.into_iter().map(|(_, schema)| schema))
    }

    /// An externally tagged enum. `enum E { A, B, C(u8) }` is a choice of `"A"` or `"B"`, and `{"C": 1}`.
    fn external(&mut self, of: &Enum) -> Schema {
        let mut units = Vec::new();
        let mut keyed = Vec::new();
        for variant in of.variants {
            match variant.payload {
                None => units.push(variant),
                Some(_) => keyed.push(variant),
            }
        }
        let mut branches = Vec::new();
        if !units.is_empty() {
            let mut unit_names = Schema::names(units.iter().map(|variant| variant.name).collect());
            list_units(&mut unit_names, &units);
            branches.push(unit_names);
        }
        for variant in keyed {
            let property = (variant.name.into(), self.variant(variant, &[], None));
            branches.push(Schema::object(vec![property], vec![variant.name.into()]));
        }
        Schema::any_of(branches)
    }
}

/// `Option<Option<T>>` is there to tell "clear" from "unchanged", however it is read.
fn is_double_option(field: &Field) -> bool {
    let shape = if let Shape::Lazy(shape) = field.shape {
        shape()
    } else {
        field.shape
    };
    matches!(shape.without_attributes(), Shape::Optional(inner) if inner.is_option())
}

fn array(items: Schema, lengths: [Option<usize>; 2]) -> Schema {
    let mut array = Schema::of(Kind::Array);
    array.items = Some(items.into());
    with_length(array, "Items", lengths)
}

/// Puts the enclosing enums' tags in front of an object's own properties. For the tag `op` and the variant `put`,
/// that is a required `"op": {"type": "string", "enum": ["put"]}`.
fn with_tags(mut object: Schema, around: Surroundings<'_>) -> Schema {
    for &(tag, name) in around.tags.iter().rev() {
        object.kind.get_or_insert(Kind::Object);
        object.properties.retain(|(key, _)| key != tag);
        object
            .properties
            .insert(0, (tag.into(), Schema::names(vec![name])));
        object.required.retain(|key| key != tag);
        object.required.insert(0, tag.into());
    }
    object
}
