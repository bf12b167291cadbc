//! The bridge to frameworks that read arguments through serde.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::ToolParams;

/// Gives a [`ToolParams`](trait@ToolParams) type a `Deserialize` that runs the validator, with
/// [`feedback`](crate::Error::feedback) as its error. With the feature `schemars` it is also a `JsonSchema`.
///
/// Use it where a framework wants those traits: `Parameters<Validated<T>>` in rmcp, `type Args = Validated<T>`
/// in rig. It reads with the default options, so set the level with `#[riffer(recover = "...")]` on `T`.
///
/// ```
/// use riffer_runtime::{ToolParams, Validated, serde_json};
///
/// #[derive(ToolParams)]
/// struct Delete {
///     ids: Vec<u32>,
/// }
///
/// let call: Validated<Delete> = serde_json::from_str(r#"{"ids": "[1, 2]"}"#)?;
/// assert_eq!(call.ids, [1, 2]);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Validated<T>(pub T);

impl<T> Validated<T> {
    /// The value.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Validated<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Validated<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Serialize> Serialize for Validated<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: ToolParams> Deserialize<'de> for Validated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_value(&Value::deserialize(deserializer)?).map(Self).map_err(|error| de::Error::custom(error.feedback()))
    }
}

#[cfg(feature = "schemars")]
impl<T: ToolParams> schemars::JsonSchema for Validated<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        match T::__SHAPE {
            crate::shape::Shape::Annotated(annotated) => annotated.name.map_or("Validated", |(name, _)| name).into(),
            _ => "Validated".into(),
        }
    }

    fn schema_id() -> std::borrow::Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        crate::schema::for_schemars(T::__SHAPE, generator)
    }
}
