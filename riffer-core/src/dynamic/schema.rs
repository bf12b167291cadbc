//! A JSON Schema that can read arguments.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::load::load;
use super::model::{ChoiceId, Model, Object};
use crate::error::{Error, Signature};
use crate::input::Input;
use crate::json::Node;
use crate::options::Options;
use crate::parsed::Parsed;
use crate::read::{Destination, Notes, read_input, with_notes};
use crate::schema::error::{Reason, SchemaError};
use crate::schema::load::pointer::is_schema;
use crate::schema::types::{is_within, kind_of};
use crate::support::names::Names;

pub(super) const MAX_DEPTH: usize = 128;
const MAX_BYTES: usize = 4 << 20;

/// A JSON Schema of draft 7 or 2020-12, loaded to read arguments with. Cloning it is cheap.
///
/// What the schema accepts comes back equal, and only a value that it refuses is recovered. The one exception is
/// an object with `properties` and no `additionalProperties`: there, an unknown key is refused as in a derived
/// struct, since the server would drop it in silence.
///
/// ```
/// use riffer_runtime::dynamic::Schema;
/// use riffer_runtime::{Options, Recover, serde_json::json};
///
/// let schema = Schema::new(&json!({
///     "type": "object",
///     "properties": {"zip": {"type": "string"}, "count": {"type": "integer", "multipleOf": 5}},
/// }))?;
/// let parsed = schema.read(r#"{"zip": "007", "count": "10"}"#, &Options::new().recover(Recover::Lossless))?;
/// assert_eq!(parsed.value, json!({"zip": "007", "count": 10}));
/// assert_eq!(schema.unchecked(), ["/properties/count/multipleOf"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Schema(pub(super) Arc<Model>);

impl Schema {
    /// Fails only for a value that is neither an object nor a boolean, is larger than about 4 MiB, or nests deeper
    /// than 128 levels. A keyword that is broken or not supported is listed in [`unchecked`](Self::unchecked).
    pub fn new(schema: &Value) -> Result<Self, SchemaError> {
        if !is_schema(schema) {
            return Err(Reason::NotASchema.into());
        }
        match Node::Value(schema).measure(MAX_DEPTH) {
            Ok(size @ ..=MAX_BYTES) => Ok(Self(load(schema, size).into())),
            Ok(_) => Err(Reason::TooLarge { bytes: MAX_BYTES }.into()),
            Err(_) => Err(Reason::TooDeep { levels: MAX_DEPTH }.into()),
        }
    }

    /// Reads any [`Input`], and tells what was recovered.
    pub fn read<'a>(
        &self,
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Parsed<Value>, Error> {
        with_notes(|notes| self.read_for(&[], input.into(), options, notes))
    }

    /// Whether [`read`](Self::read) would take this text as it stands, with no recovery and no skipped key.
    ///
    /// It is for a proxy that passes a valid call on as text. The `Value` that `read` builds can take 50 times the
    /// memory of a call with many small items.
    ///
    /// ```
    /// use riffer_runtime::{Options, dynamic::Schema, serde_json::json};
    ///
    /// let schema = Schema::new(&json!({"properties": {"ids": {"type": "array"}}}))?;
    /// assert!(schema.accepts(r#"{"ids": [1, 2]}"#, &Options::new()));
    /// assert!(!schema.accepts(r#"{"ids": "[1, 2]"}"#, &Options::new()));
    /// # Ok::<(), riffer_runtime::SchemaError>(())
    /// ```
    pub fn accepts(&self, json: &str, options: &Options) -> bool {
        let destination = Destination {
            root_facts: &*self.0,
            level: None,
            tool: &[],
            signature: None,
        };
        let checked = with_notes(|notes| {
            read_input(json.into(), options, notes, destination, |source, at| {
                self.0.check_root(json.len(), source, at)
            })
        });
        checked.is_ok_and(|parsed| parsed.recoveries.is_empty() && parsed.ignored.is_empty())
    }

    /// The JSON pointers of the keywords that are not enforced. They never cause a refusal.
    pub fn unchecked(&self) -> &[String] {
        &self.0.unchecked
    }

    /// Whether this property of the arguments takes values of the JSON type of `value`.
    ///
    /// Only the type counts, not bounds, an `enum` or what the value holds. Any whole number is an integer. A name
    /// that the schema does not declare takes what `additionalProperties` allows.
    ///
    /// ```
    /// use riffer_runtime::{dynamic::Schema, serde_json::json};
    ///
    /// let schema = Schema::new(&json!({"properties": {"zip": {"type": "string"}, "count": {"type": "integer"}}}))?;
    /// assert!(schema.takes_type("count", &json!(7)));
    /// assert!(!schema.takes_type("count", &json!(0.5)));
    /// assert!(!schema.takes_type("zip", &json!(7)));
    /// # Ok::<(), riffer_runtime::SchemaError>(())
    /// ```
    pub fn takes_type(&self, property: &str, value: &Value) -> bool {
        let objects = || self.0.objects(&self.0.choices[self.0.root]);
        let declared =
            |object: &Object| Some(object.properties[object.names.find(property)?].choice);
        let mut choices = objects().filter_map(declared).collect::<Vec<_>>();
        if choices.is_empty() {
            choices = objects().map(|object| object.rest).collect::<Vec<_>>();
        }
        choices
            .iter()
            .any(|&choice| self.choice_takes_type(choice, value))
    }

    fn choice_takes_type(&self, choice: ChoiceId, value: &Value) -> bool {
        let choice = &self.0.choices[choice];
        let kind = kind_of(value);
        choice
            .branches
            .iter()
            .any(|&branch| is_within(kind, self.0.kind(branch)))
            || (value.is_null() && choice.takes_null)
    }

    pub(super) fn read_for(
        &self,
        tool: &[&str],
        input: Input<'_>,
        options: &Options,
        notes: Option<&mut Notes>,
    ) -> Result<Value, Error> {
        let destination = Destination {
            root_facts: &*self.0,
            level: None,
            tool,
            signature: None,
        };
        read_input(input, options, notes, destination, |source, at| {
            self.0.read_root(source, at)
        })
        .map_err(|error| error.with_signature(Some(Signature::Shared(self.0.clone()))))
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema")
            .field("unchecked", &self.unchecked())
            .finish_non_exhaustive()
    }
}
