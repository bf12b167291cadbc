//! Holds a value that serde reads to the schema that is advertised for it.
//!
//! serde knows nothing of bounds or of `#[schemars(skip)]`. A helper function may take other JSON types than the schema
//! names, though, so those are left to it.

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::Value;

use super::schema::Schema;
use crate::error::{Issue, IssueKind};
use crate::options::{Options, Recover};
use crate::schema::derived;
use crate::shape::SchemaOverride;

thread_local! {
    /// By the address of the function that gives each.
    static SCHEMAS: RefCell<HashMap<usize, Option<Schema>>> = RefCell::default();
}

fn load(advertised: fn() -> SchemaOverride) -> Option<Schema> {
    let key = advertised as usize;
    if let Some(known) = SCHEMAS.with_borrow(|schemas| schemas.get(&key).cloned()) {
        return known;
    }
    // Building a schema reads its fields' defaults, which may lead here again.
    SCHEMAS.with_borrow_mut(|schemas| schemas.insert(key, None));
    let schema = match advertised() {
        SchemaOverride::Shape(shape) => Schema::new(&derived::build(shape).finish()).ok(),
        SchemaOverride::Schema(schema) => Schema::new(&schema).ok(),
        SchemaOverride::Nothing => None,
    };
    SCHEMAS.with_borrow_mut(|schemas| schemas.insert(key, schema.clone()));
    schema
}

/// The bounds that `value` breaks, and its keys and names that are not advertised.
pub(crate) fn breaches(
    advertised: fn() -> SchemaOverride,
    value: &Value,
    options: Options,
) -> Vec<Issue> {
    let Some(schema) = load(advertised) else {
        return Vec::new();
    };
    // The second reading looks into `"99"`, which a helper may take for a number.
    for level in [Recover::Arrays, Recover::Lossless] {
        let Err(error) = schema.read(value, &options.clone().recover(level)) else {
            break;
        };
        let is_breach = |issue: &&Issue| match issue.kind() {
            // A breach may be among the issues that were not kept.
            _ if error.omitted() > 0 => true,
            IssueKind::Type | IssueKind::Missing | IssueKind::Duplicate => false,
            IssueKind::Variant => level == Recover::Lossless,
            _ => true,
        };
        let breaches: Vec<_> = error.issues().iter().filter(is_breach).cloned().collect();
        if !breaches.is_empty() {
            return breaches;
        }
    }
    Vec::new()
}
