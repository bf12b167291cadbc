//! The bridge to frameworks that read arguments through serde.

use std::any::type_name;
use std::fmt;
use std::ops::Deref;

use log::Level;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{ToolParams, distinct_keys};
use crate::error::{Error, Issue, Path, Problem};
use crate::first_pass::Tree;
use crate::input::Input;
use crate::json::Node;
use crate::options::{Options, Recover};
use crate::read::{Destination, Notes, read_input};

/// Gives a [`ToolParams`](trait@ToolParams) type a `Deserialize` that runs the validator, with
/// [`feedback`](Error::feedback) as its error. With the feature `schemars` it is also a `JsonSchema`.
///
/// Use it where a framework wants those traits: `Parameters<Validated<T>>` in rmcp, `type Args = Validated<T>`
/// in rig. It reads with the default options; [`Lossless`] recovers more.
///
/// Through the `log` crate, each recovery is logged at `Info` and each skipped key at `Warn`, with the type and the
/// path but never a value.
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

/// [`Validated`] at [`Recover::Lossless`], with [`feedback_with_signature`](Error::feedback_with_signature) as its
/// error. A `recover` attribute on `T` or inside it still holds.
///
/// ```
/// use riffer_runtime::{Lossless, ToolParams, serde_json};
///
/// #[derive(Debug, ToolParams)]
/// struct Delete {
///     ids: Vec<u32>,
/// }
///
/// let Lossless(call): Lossless<Delete> = serde_json::from_str(r#"{"IDs": ["1", 2]}"#)?;
/// assert_eq!(call.ids, [1, 2]);
///
/// let error = serde_json::from_str::<Lossless<Delete>>("{}").unwrap_err();
/// assert!(error.to_string().contains(r#"Expected: {"ids": [integer]}"#));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Lossless<T>(pub T);

/// Notes cost an allocation each, so they are taken only if a logger would see them.
fn read_and_log<T: ToolParams>(arguments: &Value, level: Recover) -> Result<T, Error> {
    let options = Options::new().recover(level);
    if let Some(value) = T::__first_pass(
        &mut Tree::new(Node::Value(arguments), options.max_depth),
        None,
    ) {
        return Ok(value);
    }
    let mut notes = (Level::Warn <= log::STATIC_MAX_LEVEL && Level::Warn <= log::max_level())
        .then(Notes::default);
    let value = read_input(
        Input::Value(arguments),
        &options,
        notes.as_mut(),
        Destination::of(T::__SHAPE),
        T::__read,
    )?;
    if let Some(notes) = &notes {
        log_notes(type_name::<T>(), notes);
    }
    Ok(value)
}

fn repeated_key(path: Path) -> Error {
    Error::new(vec![Issue::new(path, Problem::Duplicate, None)], 0)
}

fn log_notes(type_name: &str, notes: &Notes) {
    for recovery in &notes.recoveries {
        log::info!(
            "{type_name}: recovered {} at {}",
            recovery.kind(),
            recovery.path()
        );
    }
    for path in &notes.ignored {
        log::warn!("{type_name}: ignored the unknown key {path}");
    }
}

macro_rules! bridge {
    ($wrapper:ident, $level:expr, $feedback:path) => {
        impl<T> $wrapper<T> {
            /// The value.
            pub fn into_inner(self) -> T {
                self.0
            }
        }

        impl<T> Deref for $wrapper<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $wrapper<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<T: Serialize> Serialize for $wrapper<T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de, T: ToolParams> Deserialize<'de> for $wrapper<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let arguments = distinct_keys::deserialize(deserializer)?.map_err(repeated_key);
                let read = arguments.and_then(|arguments| read_and_log(&arguments, $level));
                read.map(Self)
                    .map_err(|error| de::Error::custom($feedback(&error)))
            }
        }

        #[cfg(feature = "schemars")]
        impl<T: ToolParams> schemars::JsonSchema for $wrapper<T> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                let name = if let crate::shape::Shape::Annotated(own) = T::__SHAPE {
                    own.name
                } else {
                    None
                };
                name.map_or(stringify!($wrapper), |(name, _)| name).into()
            }

            fn schema_id() -> std::borrow::Cow<'static, str> {
                type_name::<Self>().into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                crate::schema::derived::for_schemars(T::__SHAPE, generator)
            }
        }
    };
}

bridge!(Validated, Recover::Arrays, Error::feedback);
bridge!(Lossless, Recover::Lossless, Error::feedback_with_signature);
