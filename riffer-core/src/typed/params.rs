//! The trait for anything that can be read from what a model wrote.

use serde_json::Value;

use crate::error::Error;
use crate::first_pass::{self, Source, Tree};
use crate::input::Input;
use crate::json::{JsonSource, Node};
use crate::options::Options;
use crate::parsed::Parsed;
use crate::provider::{Provider, strict_schema};
use crate::read::{Context, Destination, Drive, Outcome, Stop, read_input, with_notes};
use crate::schema::derived;
use crate::schema::error::SchemaError;
use crate::shape::{Rules, Shape};

/// A type that can be read from a tool call or a reply, and that can describe itself to a model.
///
/// [Derive it](derive.ToolParams.html); hand-written impls are not supported. It is also implemented for
/// booleans, numbers, strings, `Option`, pointers, sequences, sets, arrays, tuples, maps with string keys and
/// `Value`.
///
/// ```
/// use riffer_runtime::ToolParams;
///
/// #[derive(Debug, ToolParams)]
/// struct Tag {
///     note: u32,
///     tags: Vec<String>,
/// }
///
/// let call = Tag::from_json(r#"{"note": 1, "tags": "[\"todo\"]"}"#)?;
/// assert_eq!(call.tags, ["todo"]);
///
/// let error = Tag::from_json(r#"{"tags": "todo"}"#).unwrap_err();
/// assert_eq!(error.to_string(), "tags: expected array, got string; note: missing required field");
/// # Ok::<(), riffer_runtime::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from tool arguments",
    label = "unsupported type",
    note = "for a type of your own, add `#[derive(ToolParams)]` to it",
    note = "for any other `Deserialize` type, add `#[riffer(serde)]` to the field",
    note = "maps need string keys; `Uuid`, `Url` and chrono's types need the feature named after their crate"
)]
pub trait ToolParams: Sized {
    /// Reads JSON text with the default [`Options`].
    fn from_json(text: &str) -> Result<Self, Error> {
        match first_pass::read_text(text, &Options::new(), |source| {
            Self::__first_pass(source, None)
        }) {
            Some(value) => Ok(value),
            None => read_value(Input::Json(text)),
        }
    }

    /// Reads a parsed value with the default [`Options`].
    fn from_value(value: &Value) -> Result<Self, Error> {
        match Self::__first_pass(
            &mut Tree::new(Node::Value(value), Options::new().max_depth),
            None,
        ) {
            Some(value) => Ok(value),
            None => read_value(Input::Value(value)),
        }
    }

    /// Finds the one JSON value in a model's reply, past prose, code fences and reasoning, and reads it.
    ///
    /// A value that is cut off or broken is an error: nothing inside it, and no example beside it, is used
    /// in its place. Do not use this to find tool calls in text: a quoted example would run.
    ///
    /// ```
    /// use riffer_runtime::ToolParams;
    ///
    /// assert_eq!(Vec::<u32>::from_reply("<think>[1, 2]?</think> As [3] shows: [4, 5]")?, [4, 5]);
    /// assert!(Vec::<u32>::from_reply("Here: [[1, 2], [3,").is_err());
    /// # Ok::<(), riffer_runtime::Error>(())
    /// ```
    fn from_reply(text: &str) -> Result<Self, Error> {
        read_value(Input::Reply(text))
    }

    /// Reads any [`Input`] with these options, and also tells what was recovered or ignored.
    fn from_input<'a>(
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Parsed<Self>, Error> {
        let input = input.into();
        if let Some(value) = first_pass_alone(input, options) {
            return Ok(Parsed::as_it_stood(value));
        }
        with_notes(|notes| {
            read_input(
                input,
                options,
                notes,
                const { Destination::of(Self::__SHAPE) },
                Self::__read,
            )
        })
    }

    /// The JSON Schema (2020-12) of this type, in the plain subset that clients and providers take.
    ///
    /// ```
    /// use riffer_runtime::{ToolParams, serde_json::json};
    ///
    /// #[derive(ToolParams)]
    /// struct Search {
    ///     /// What to look for.
    ///     query: String,
    ///     #[riffer(default = 10, min = 1, max = 100)]
    ///     limit: u32,
    /// }
    ///
    /// let expected = json!({
    ///     "type": "object",
    ///     "properties": {
    ///         "query": {"type": "string", "description": "What to look for."},
    ///         "limit": {"type": "integer", "minimum": 1, "maximum": 100, "default": 10},
    ///     },
    ///     "required": ["query"],
    ///     "additionalProperties": false,
    /// });
    /// assert_eq!(Search::schema(), expected);
    /// ```
    fn schema() -> Value {
        derived::build(Self::__SHAPE).finish()
    }

    /// The schema for a provider's strict mode, with the bounds that it refuses moved into descriptions.
    ///
    /// What the mode cannot express, such as a map, is an error that names the field. MCP, Gemini and Ollama have no
    /// strict mode and get [`schema`](Self::schema), for Gemini without a loop of required properties.
    fn strict_schema(provider: Provider) -> Result<Value, SchemaError> {
        strict_schema(Self::__SHAPE, provider)
    }

    #[doc(hidden)]
    const __SHAPE: &'static Shape;

    #[doc(hidden)]
    fn __shape() -> &'static Shape {
        Self::__SHAPE
    }

    #[doc(hidden)]
    fn __read(source: &mut JsonSource<'_>, at: &Context<'_>) -> Outcome<Self>;

    /// Reads a value that is valid as it stands, or gives up.
    #[doc(hidden)]
    #[inline]
    fn __first_pass(_: &mut impl Source, _: Option<&Rules>) -> Option<Self> {
        None
    }

    /// The value of a field that was left out, if the type has one.
    #[doc(hidden)]
    #[inline]
    fn __absent() -> Option<Self> {
        None
    }

    #[doc(hidden)]
    fn __is_optional() -> bool {
        Self::__absent().is_some()
    }

    /// Builds a struct or map from an object that someone else runs over, which is how `flatten` works.
    #[doc(hidden)]
    fn __collect(_: &Context<'_>, _: &mut Drive<'_>) -> Outcome<Self> {
        Err(Stop::Invalid)
    }
}

/// What the first pass makes of an input.
#[inline(always)]
pub fn first_pass_alone<T: ToolParams>(input: Input<'_>, options: &Options) -> Option<T> {
    first_pass::read(
        input,
        options,
        |text| T::__first_pass(text, None),
        |tree| T::__first_pass(tree, None),
    )
}

#[inline(never)]
fn read_value<T: ToolParams>(input: Input<'_>) -> Result<T, Error> {
    read_input(
        input,
        &Options::new(),
        None,
        const { Destination::of(T::__SHAPE) },
        T::__read,
    )
}
