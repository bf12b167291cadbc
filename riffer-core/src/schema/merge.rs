//! Merges a choice of objects into one object, since providers refuse `anyOf` as a tool's root.
//!
//! The object has the properties of all. Which of them go together is said in words, since the schema no longer can.
//! A choice of `{id}` and `{url}` becomes `{id?, url?}`, described as `Takes one of:\n- id.\n- url.`

use serde_json::Value;

use super::describe::{bullets, list_variants};
use super::node::{
    Schema, any_of, branches, dedup, is_closed, list, names, object, of_type, properties, required,
    schema,
};
use super::notes::{append, is_annotation, move_to_notes, note, take_annotations, write_notes};
use crate::support::name_table::NameTable;
use crate::support::names::Names;
use crate::support::vectors::{CollectVec, retain, sort_by};

/// One object's schema for a key, and the position of that object.
type Declaration<'a> = (&'a Schema, usize);

/// The properties of all the objects, in the order in which they come. `join` makes one schema of a key's declarations.
fn merge_properties(
    objects: &[&Schema],
    join: &dyn Fn(&str, &[Declaration<'_>]) -> Schema,
) -> Schema {
    let mut keys = NameTable::default();
    let mut declarations = Vec::new();
    for (position, object) in objects.iter().enumerate() {
        for (key, property) in properties(object) {
            match keys.insert(key) {
                (_, true) => declarations.push(vec![(property, position)]),
                (number, false) => declarations[number].push((property, position)),
            }
        }
    }
    let mut merged = Schema::new();
    for (key, declared) in keys.names().zip(&declarations) {
        merged.insert(key.into(), join(key, declared).into());
    }
    merged
}

/// For a tagged enum: the tag as an enum whose description lists the variants, and every field as optional.
pub(super) fn merge_variants(tag: &'static str, variants: Vec<(&'static str, Schema)>) -> Schema {
    let mut all = Vec::new();
    let mut owners = Vec::new();
    for (name, variant) in &variants {
        let own = objects(variant);
        let is_nested = own.len() > 1;
        for object in &own {
            owners.push(if is_nested {
                inner_name(name, object, tag)
            } else {
                (*name).into()
            });
        }
        all.extend_from_slice(&own);
    }
    let mut choice = names(variants.iter().map(|(name, _)| *name).collect_vec());
    let summaries = variants
        .iter()
        .map(|(name, variant)| (*name, summary(variant, tag)));
    list_variants(&mut choice, summaries.collect_vec());
    let mut merged = schema([(tag, choice.clone().into())]);
    merged.extend(merge_properties(&all, &|key, declared| {
        if key == tag {
            choice.clone()
        } else {
            merge_field(declared, &owners)
        }
    }));
    let others = if all.iter().all(|object| is_closed(object)) {
        false.into()
    } else {
        Schema::new().into()
    };
    object(merged, vec![tag], others)
}

/// For any other choice. A key stays required if every alternative requires it.
pub(super) fn merge_alternatives(alternatives: &[&Schema], will_be_closed: bool) -> Schema {
    let states_others = |object: &Schema| object.contains_key("additionalProperties");
    let is_open =
        |object: &Schema| !is_closed(object) && (!will_be_closed || states_others(object));
    let open = alternatives.iter().filter(|object| is_open(object)).count();
    let properties = merge_properties(alternatives, &|_, declared| {
        let mut choices = join_enums(
            declared
                .iter()
                .map(|(schema, _)| (*schema).clone())
                .collect_vec(),
        );
        // An open alternative that lacks the property accepts any value for it, so `{}` joins the choice.
        let open_owners = declared
            .iter()
            .filter(|(_, owner)| is_open(alternatives[*owner]))
            .count();
        if open_owners < open {
            choices.push(Schema::new());
        }
        any_of(choices)
    });
    let required = alternatives
        .iter()
        .map(|object| required(object))
        .collect_vec();
    // `required: ["op", "id"]` and `required: ["op", "url"]` leave `["op"]`.
    let all_require = |key: &str| required.iter().all(|keys| keys.contains(key));
    let mut always = list(alternatives[0], "required").to_vec();
    retain(&mut always, &mut |key| {
        key.as_str().is_some_and(all_require)
    });

    let mut merged = of_type("object");
    merged.insert("properties".into(), properties.into());
    if !always.is_empty() {
        merged.insert("required".into(), always.into());
    }
    if open == 0 {
        merged.insert("additionalProperties".into(), false.into());
    } else if alternatives
        .iter()
        .any(|object| is_open(object) && states_others(object))
    {
        merged.insert("additionalProperties".into(), Schema::new().into());
    }
    let lines = alternatives
        .iter()
        .map(|object| alternative_usage(object))
        .collect_vec();
    append(&mut merged, &format!("Takes one of:\n{}", lines.join("\n")));
    merged
}

/// Schemas that differ only in their `enum` become one: a tag's `["put"]` and `["get"]` give `["put", "get"]`.
fn join_enums(mut schemas: Vec<Schema>) -> Vec<Schema> {
    if schemas.len() > 1
        && schemas
            .windows(2)
            .all(|pair| differ_only_in_enum(&pair[0], &pair[1]))
    {
        let mut values = Vec::new();
        for schema in &schemas {
            values.extend_from_slice(list(schema, "enum"));
        }
        dedup(&mut values);
        schemas.truncate(1);
        schemas[0].insert("enum".into(), values.into());
    }
    schemas
}

fn differ_only_in_enum(first: &Schema, second: &Schema) -> bool {
    let both_have_enum = first.contains_key("enum") && second.contains_key("enum");
    let agrees = |(keyword, value): (&String, &Value)| {
        keyword == "enum" || second.get(keyword) == Some(value)
    };
    both_have_enum && first.len() == second.len() && first.iter().all(agrees)
}

/// `- op: "put", path, force (optional). Writes a file.`
fn alternative_usage(object: &Schema) -> String {
    let required = required(object);
    let mut keys = Vec::new();
    for (key, property) in properties(object) {
        keys.push(
            key_with_constant(key, property)
                + if required.contains(key) {
                    ""
                } else {
                    " (optional)"
                },
        );
    }
    let is_declared = |key: &str| {
        object
            .get("properties")
            .is_some_and(|all| all.get(key).is_some())
    };
    // `{"required": ["id"]}` without `properties` is still listed as `- id.`
    for key in list(object, "required").iter().filter_map(Value::as_str) {
        if !is_declared(key) {
            keys.push(key.to_owned());
        }
    }
    let keys = if keys.is_empty() {
        "nothing".to_owned()
    } else {
        keys.join(", ")
    };
    let docs = object
        .get("description")
        .and_then(Value::as_str)
        .unwrap_or_default();
    format!("- {keys}. {docs}").trim_end().to_owned()
}

/// `op: "put"` for a property that has one value, and otherwise only the key.
fn key_with_constant(key: &str, property: &Schema) -> String {
    if let [only] = list(property, "enum") {
        format!("{key}: {only}")
    } else {
        key.into()
    }
}

/// The schema of a field that one or more variants have. A description or a default that holds in only some of them
/// gets a note such as `for create or update`, since no error would tell a model that it had relied on the wrong one.
fn merge_field(declared: &[Declaration<'_>], owners: &[String]) -> Schema {
    let differs = declared.iter().any(|(schema, _)| *schema != declared[0].0);
    let is_annotated = |schema: &Schema| schema.keys().any(|keyword| is_annotation(keyword));
    let needs_owners = differs && declared.iter().any(|(schema, _)| is_annotated(schema));
    let mut branches = Vec::new();
    for &(schema, _) in declared {
        let mut branch = schema.clone();
        if needs_owners {
            let mut names = Vec::new();
            for &(other, owner) in declared {
                if other == schema {
                    names.push(owners[owner].as_str());
                }
            }
            names.dedup();
            note(&mut branch, format!("for {}", names.join(" or ")));
        }
        branches.push(branch);
    }
    any_of(branches)
}

/// `Writes a file. Takes path, force (optional).` A variant that holds another enum lists that one's variants.
fn summary(variant: &Schema, tag: &str) -> String {
    let mut lines = Vec::new();
    for branch in branches(variant) {
        let line = summary(branch, tag);
        if !line.is_empty() {
            lines.push(line);
        }
    }
    let inner = bullets(&lines);
    let usage = if inner.is_empty() {
        variant_usage(variant, tag)
    } else {
        format!("One of:\n{inner}")
    };
    let docs = annotations_as_text(variant);
    // "Writes a file" gets a full stop before "Takes path.".
    let stop = if docs.ends_with(char::is_alphanumeric) && !usage.is_empty() {
        "."
    } else {
        ""
    };
    format!("{docs}{stop} {usage}").trim().to_owned()
}

/// A variant's description, followed by its title, examples and notes.
fn annotations_as_text(variant: &Schema) -> String {
    let mut words = take_annotations(&mut variant.clone());
    move_to_notes(&mut words, &|keyword, _| keyword != "description");
    write_notes(&mut words);
    words
        .get("description")
        .and_then(Value::as_str)
        .unwrap_or_default()
        .to_owned()
}

/// The required or the optional properties beside the tag. They are sorted, since a text must not depend on whether
/// serde_json keeps the order of keys.
fn sorted_properties<'a>(
    object: &'a Schema,
    tag: &str,
    are_required: bool,
) -> Vec<(&'a str, &'a Schema)> {
    let required = required(object);
    let mut chosen = properties(object);
    retain(&mut chosen, &mut |(key, _)| {
        *key != tag && required.contains(key) == are_required
    });
    sort_by(&mut chosen, &|(first, _), (second, _)| first.cmp(second));
    chosen
}

/// `Takes path, force (optional).`
fn variant_usage(object: &Schema, tag: &str) -> String {
    let mut keys = Vec::new();
    for (key, property) in sorted_properties(object, tag, true) {
        keys.push(key_with_constant(key, property));
    }
    for (key, _) in sorted_properties(object, tag, false) {
        keys.push(format!("{key} (optional)"));
    }
    if keys.is_empty() {
        String::new()
    } else {
        format!("Takes {}.", keys.join(", "))
    }
}

/// `file/put`, for the variant `put` of an enum inside the variant `file`.
fn inner_name(outer: &str, object: &Schema, tag: &str) -> String {
    let mut names = vec![outer];
    for (_, property) in sorted_properties(object, tag, true) {
        if let [Value::String(only)] = list(property, "enum") {
            names.push(only);
        }
    }
    names.join("/")
}

/// The objects that a variant can be: several if it holds another enum.
fn objects(schema: &Schema) -> Vec<&Schema> {
    if !schema.contains_key("anyOf") {
        return vec![schema];
    }
    let mut all = Vec::new();
    for branch in branches(schema) {
        all.append(&mut objects(branch));
    }
    all
}
