//! The trait that turns a tool's name and arguments into one variant of an enum.

use super::Tool;
use crate::data::{Input, Options, Parsed};
use crate::error::{Allowed, Error, Problem, Root, cut_name};
use crate::json::Source;
use crate::read::{Context, Notes, Outcome, read_input, with_notes};
use crate::shape::{Shape, Variant};
use crate::support::names::Names;

/// An enum with a variant for each tool. [Derive it](macro@crate::ToolSet); hand-written impls are not supported.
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
pub trait ToolSet: Sized {
    /// Reads a call with the default [`Options`]. A tool's name is never guessed.
    fn from_call<'a>(name: &str, input: impl Into<Input<'a>>) -> Result<Self, Error> {
        read_call(name, input.into(), &Options::new(), None)
    }

    /// Reads a call with these options, and also tells what was recovered or ignored.
    fn from_call_with<'a>(name: &str, input: impl Into<Input<'a>>, options: &Options) -> Result<Parsed<Self>, Error> {
        with_notes(|notes| read_call(name, input.into(), options, notes))
    }

    /// The name of this call's tool.
    fn name(&self) -> &'static str;

    /// The tools, in the order declared, ready to be advertised to a model.
    fn tools() -> Vec<Tool> {
        Self::__TOOLS.iter().map(Tool::new).collect()
    }

    #[doc(hidden)]
    const __TOOLS: &'static [Variant];

    #[doc(hidden)]
    fn __read_tool(index: usize, shape: &'static Shape, source: &mut Source<'_>, at: &Context<'_>) -> Outcome<Self>;
}

fn read_call<T: ToolSet>(
    name: &str,
    input: Input<'_>,
    options: &Options,
    notes: Option<&mut Notes>,
) -> Result<T, Error> {
    let index = T::__TOOLS.find(name).ok_or_else(|| unknown_tool(name, T::__TOOLS, input))?;
    let shape = T::__TOOLS[index].shape();
    read_input(input, options, notes, shape, |source, at| T::__read_tool(index, shape, source, at))
}

fn unknown_tool(name: &str, tools: &[Variant], input: Input<'_>) -> Error {
    let near = tools.find_near(name, |_| true).map(|index| tools.name(index).to_owned());
    let problem = Problem::UnknownTool { name: cut_name(name).to_owned(), near, known: Allowed::names(tools.names()) };
    let error = Error::alone(Root::Arguments, problem);
    match input {
        Input::Reply(text) => error.with_raw_text(text),
        _ => error,
    }
}
