//! Decides which derived types go into `$defs`: those that contain themselves, and those that are repeated too much.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::schema::budget::MAX_REPEATED;
use crate::schema::document::Defs;
use crate::schema::emit::emit;
use crate::schema::plain::Schema;

/// Types are known by their full names. A type is bulky if its copies take too much room. That shows only after some
/// of them were inlined, so the schema is then built again.
#[derive(Default)]
pub(super) struct Sharing {
    bulky: HashSet<&'static str>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    found_bulky: bool,
    /// The types being built.
    open: Vec<&'static str>,
    /// For each type that was inlined, the bytes of its further copies.
    repeated: HashMap<&'static str, usize>,
    /// The name in `defs` of each type that has a definition.
    defined: HashMap<&'static str, String>,
    defs: Defs,
    /// The foreign schemas that brought definitions along, as given and as adapted.
    embedded: Vec<(Value, Schema)>,
}

impl Sharing {
    pub(super) fn is_bulky(&self, full_name: &str) -> bool {
        self.bulky.contains(full_name)
    }

    /// Gives the reference that stands for the type. Without one, build its body and hand that to `leave`.
    pub(super) fn enter(&mut self, name: &str, full_name: &'static str) -> Option<Schema> {
        let pass = &mut self.pass;
        if let Some(name) = pass.defined.get(full_name) {
            return Some(Schema::reference(name));
        }
        // `struct Tree { children: Vec<Tree> }` comes to `Tree` while it is still being built.
        if pass.open.contains(&full_name) {
            return Some(pass.define(name, full_name));
        }
        if self.bulky.contains(full_name) {
            pass.define(name, full_name);
        }
        pass.open.push(full_name);
        None
    }

    /// Gives what stands for the type: its body, or a reference.
    pub(super) fn leave(&mut self, full_name: &'static str, body: Schema) -> Schema {
        let pass = &mut self.pass;
        pass.open.pop();
        if let Some(name) = pass.defined.get(full_name) {
            pass.defs.insert(name.clone(), body);
            return Schema::reference(name);
        }
        // The first copy counts as 0 bytes, so a large type that is used once stays inline.
        let repeated = pass
            .repeated
            .entry(full_name)
            .and_modify(|bytes| *bytes += body.size())
            .or_default();
        if *repeated > MAX_REPEATED {
            pass.found_bulky |= self.bulky.insert(full_name);
        }
        body
    }

    /// Adapts a foreign schema. Its definitions join the others, under names that are free.
    pub(super) fn embed(&mut self, given: Value) -> Schema {
        let pass = &mut self.pass;
        if let Some((_, adapted)) = pass.embedded.iter().find(|(known, _)| *known == given) {
            return adapted.clone();
        }
        let mut document = emit(&given, &pass.defs);
        if !document.defs.is_empty() {
            pass.embedded.push((given, document.root.clone()));
            pass.defs.append(&mut document.defs);
        }
        document.root
    }

    pub(super) fn defs_mut(&mut self) -> &mut Defs {
        &mut self.pass.defs
    }

    /// The definitions, or `None` if the schema has to be built again.
    pub(super) fn finish_pass(&mut self) -> Option<Defs> {
        let pass = std::mem::take(&mut self.pass);
        (!pass.found_bulky).then_some(pass.defs)
    }
}

impl Pass {
    fn define(&mut self, name: &str, full_name: &'static str) -> Schema {
        // A `$ref` is a URI, in which anything but ASCII would need escaping.
        let name = name.replace(|c: char| !c.is_ascii(), "_");
        // `a::Node` and `b::Node` become `Node` and `Node2`.
        let mut free = name.clone();
        let mut number = 1;
        while self.defs.contains_key(&free) {
            number += 1;
            free = format!("{name}{number}");
        }
        self.defined.insert(full_name, free.clone());
        self.defs.insert(free.clone(), Schema::default());
        Schema::reference(&free)
    }
}
