//! JSON pointers into a schema.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::schema::budget::{Budget, size_of_value};

pub(crate) fn is_schema(value: &Value) -> bool {
    value.is_object() || value.is_boolean()
}

/// The schema that the pointers inside `schema` start from: itself if it has an `$id`, and otherwise `outer`.
pub(super) fn base_inside<'a>(schema: &'a Value, outer: &'a Value) -> &'a Value {
    let is_resource = schema["$id"]
        .as_str()
        .is_some_and(|id| !id.is_empty() && !id.starts_with('#'));
    if is_resource { schema } else { outer }
}

/// Follows a JSON pointer such as `#/$defs/a%20b`. Gives the schema, the base of the pointers in it, and its key.
/// Nothing is ever fetched.
pub(super) fn resolve<'a>(
    uri: &str,
    mut base: &'a Value,
) -> Option<(&'a Value, &'a Value, String)> {
    let (resource, fragment) = uri.split_once('#').unwrap_or((uri, ""));
    // `other.json#/$defs/a` is followed only if `other.json` is the `$id` of the base.
    if !resource.is_empty() && base["$id"] != resource {
        return None;
    }
    let pointer = percent_decoded(fragment)?;
    let mut schema = base;
    let mut key = "Root".to_owned();
    let mut steps = pointer.split('/');
    // `#name` is an anchor and no pointer, and is not followed.
    if steps.next() != Some("") {
        return None;
    }
    for step in steps {
        // The step `a~1b` is the key `a/b`.
        key = step.replace("~1", "/").replace("~0", "~");
        schema = match schema {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?)?,
            _ => schema.get(&key)?,
        };
        base = base_inside(schema, base);
    }
    is_schema(schema).then_some((schema, base, key))
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend_from_slice(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}

/// A described keyword follows at most this many references, one inside the other.
const MAX_NESTED: usize = 4;

/// Puts the target of each `$ref` in its place, for a keyword that is described: the definitions do not come along.
/// A target that is among the `enclosing` ones, or has no room, is only named.
pub(crate) fn inline_pointers(
    value: &mut Value,
    base: &Value,
    enclosing: &[*const Value],
    budget: &mut Budget,
) {
    for item in value.as_array_mut().into_iter().flatten() {
        inline_pointers(item, base, enclosing, budget);
    }
    let Value::Object(keywords) = value else {
        return;
    };
    for (keyword, inner) in keywords.iter_mut() {
        if !matches!(keyword.as_str(), "const" | "enum") {
            inline_pointers(inner, base, enclosing, budget);
        }
    }
    let uri = keywords.get("$ref").and_then(Value::as_str);
    let Some((target, base, name)) = uri.and_then(|uri| resolve(uri, base)) else {
        return;
    };
    let mut body = json!({"description": format!("like {name}")});
    if enclosing.len() < MAX_NESTED
        && !enclosing.contains(&std::ptr::from_ref(target))
        && budget.spend(|| size_of_value(target)).is_some()
    {
        body = target.clone();
        inline_pointers(&mut body, base, &[enclosing, &[target]].concat(), budget);
    }
    keywords.remove("$ref");
    *value = if keywords.is_empty() {
        body
    } else {
        json!({"allOf": [body, keywords]})
    };
}

/// Many keywords under one huge key would repeat it without bound, so a list of pointers ends at this size.
const MAX_POINTER_BYTES: usize = 1 << 20;

/// The JSON pointers of `values`, in the schema's order.
pub(crate) fn pointers_to(schema: &Value, values: Vec<&Value>) -> Vec<String> {
    let mut walk = Walk {
        wanted: values.into_iter().map(std::ptr::from_ref).collect(),
        ..Walk::default()
    };
    walk.visit(schema);
    walk.found
}

#[derive(Default)]
struct Walk {
    wanted: HashSet<*const Value>,
    pointer: String,
    found: Vec<String>,
    bytes: usize,
}

impl Walk {
    /// The recursion is bounded, since `Schema::new` has checked the depth.
    fn visit(&mut self, value: &Value) {
        if self.wanted.remove(&std::ptr::from_ref(value)) {
            self.bytes += self.pointer.len();
            self.found.push(self.pointer.clone());
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.step(&index.to_string(), item);
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            self.step(key, member);
        }
    }

    fn step(&mut self, key: &str, value: &Value) {
        if !self.wanted.is_empty() && self.bytes < MAX_POINTER_BYTES {
            let before = self.pointer.len();
            // The key `a/b` is the step `a~1b`.
            self.pointer
                .extend(["/", &key.replace('~', "~0").replace('/', "~1")]);
            self.visit(value);
            self.pointer.truncate(before);
        }
    }
}
