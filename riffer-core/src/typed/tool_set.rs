//! The trait that turns a tool's name and arguments into one variant of an enum.

use serde_json::Value;

use super::Tool;
use super::tool_table::ToolTable;
use crate::error::Error;
use crate::first_pass::{self, Source};
use crate::input::Input;
use crate::json::JsonSource;
use crate::options::{Options, Recover};
use crate::parsed::Parsed;
use crate::provider::{Definition, Provider};
use crate::read::{Context, Destination, Notes, Outcome, read_call, read_input, with_notes};
use crate::shape::Shape;

/// An enum with a variant for each tool. [Derive it](derive.ToolSet.html); hand-written impls are not supported.
///
/// ```
/// use riffer_runtime::ToolSet;
///
/// #[derive(Debug, PartialEq, ToolSet)]
/// enum Call {
///     /// Finds notes.
///     Search { terms: Vec<String> },
///     /// Lists all notes.
///     ListNotes,
/// }
///
/// assert_eq!(Call::from_call("list_notes", "")?, Call::ListNotes);
///
/// let error = Call::from_call("serach", "{}").unwrap_err();
/// assert_eq!(error.to_string(), r#"unknown tool "serach", did you mean "search"?"#);
/// # Ok::<(), riffer_runtime::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a set of tools",
    note = "add `#[derive(ToolSet)]` to it"
)]
pub trait ToolSet: Sized {
    /// Reads a call with the default [`Options`]. A tool's name is never guessed, but its stand-in is read.
    fn from_call<'a>(name: &str, input: impl Into<Input<'a>>) -> Result<Self, Error> {
        read_set(name, input.into(), &Options::new(), None)
    }

    /// Reads a call with these options, and also tells what was recovered or ignored.
    fn from_call_with<'a>(
        name: &str,
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Parsed<Self>, Error> {
        with_notes(|notes| read_set(name, input.into(), options, notes))
    }

    /// The name of this call's tool.
    fn name(&self) -> &'static str;

    /// The tools, those of included sets too, in the order declared and ready to be advertised to a model.
    fn tools() -> Vec<Tool> {
        Tool::all_of(Self::__TOOLS).collect()
    }

    /// The provider's list of tools, in the order declared.
    ///
    /// ```
    /// use riffer_runtime::{Provider, ToolSet};
    ///
    /// #[derive(ToolSet)]
    /// enum Call {
    ///     Search { query: String },
    /// }
    ///
    /// assert_eq!(Call::definitions(Provider::Anthropic)[0]["name"], "search");
    /// ```
    fn definitions(provider: Provider) -> Vec<Value> {
        let tools = Tool::all_of(Self::__TOOLS);
        tools.map(|tool| tool.definition(provider)).collect()
    }

    /// The same, with each tool in strict mode if that can express it and the provider's limits for one request have
    /// room for it. The others are plain. A [`Toolbox`](crate::dynamic::Toolbox::strict_definitions_with_answer) can
    /// also leave room for an answer's schema.
    fn strict_definitions(provider: Provider) -> Vec<Value> {
        let tools = Self::tools();
        Definition::strict_while_possible(
            tools.iter().map(Tool::advertised),
            provider,
            &true.into(),
        )
    }

    #[doc(hidden)]
    const __TOOLS: &'static ToolTable;

    /// The set's own `recover` attribute.
    #[doc(hidden)]
    const __LEVEL: Option<Recover> = None;

    #[doc(hidden)]
    fn __read_tool(
        index: usize,
        shape: &'static Shape,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
    ) -> Outcome<Self>;

    #[doc(hidden)]
    #[inline]
    fn __first_pass_tool(_: usize, _: &'static Shape, _: &mut impl Source) -> Option<Self> {
        None
    }
}

pub(crate) fn read_set<T: ToolSet>(
    name: &str,
    input: Input<'_>,
    options: &Options,
    notes: Option<&mut Notes>,
) -> Result<T, Error> {
    read_call(
        T::__TOOLS,
        (name, input),
        T::__LEVEL.unwrap_or(options.recover),
        notes,
        |index, tool, notes| {
            let (row, level) = T::__TOOLS.tool(index);
            let shape = row.variant.shape();
            let valid = first_pass::read(
                input,
                options,
                |text| T::__first_pass_tool(index, shape, text),
                |tree| T::__first_pass_tool(index, shape, tree),
            );
            if let Some(call) = valid {
                return Ok(call);
            }
            let inherited = level.map(|level| options.clone().recover(level));
            let options = inherited.as_ref().unwrap_or(options);
            let destination = Destination {
                tool,
                ..Destination::of(shape)
            };
            read_input(input, options, notes, destination, |source, at| {
                T::__read_tool(index, shape, source, at)
            })
        },
    )
}
