//! All the tools of a host, derived and loaded alike.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;

use serde_json::Value;

use super::tool::Tool;
use crate::error::Error;
use crate::input::Input;
use crate::options::{Options, Recover};
use crate::parsed::Parsed;
use crate::provider::{Definition, Hints, Provider, further_stand_ins, stand_ins};
use crate::read::{Notes, meant_tool, read_call, with_notes};
use crate::schema::error::{Reason, SchemaError};
use crate::support::names::Names;
use crate::typed::{self, ToolSet};

/// A call that a [`Toolbox`] has read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call<S = Infallible> {
    /// A call of one of the set's own tools.
    Typed(S),
    /// A call of a tool that was added.
    Dynamic {
        /// The tool's own name, also if it was called by a stand-in.
        name: String,
        /// The arguments to pass on.
        arguments: Value,
    },
}

/// The tools that a host offers: those of a [`ToolSet`](trait@ToolSet), if it starts from one, and those added.
///
/// ```
/// use riffer_runtime::dynamic::{Call, Tool, Toolbox};
/// use riffer_runtime::{Options, ToolSet, serde_json::json};
///
/// #[derive(Debug, PartialEq, ToolSet)]
/// enum Own {
///     Stop,
/// }
///
/// let mut tools = Toolbox::of::<Own>();
/// tools.add(Tool::new("ping", "", &json!({"type": "object"}))?)?;
/// assert!(tools.names().eq(["stop", "ping"]));
/// assert_eq!(tools.read("stop", "{}", &Options::new())?.value, Call::Typed(Own::Stop));
///
/// let error = tools.read("jump", "{}", &Options::new()).unwrap_err();
/// assert_eq!(error.to_string(), r#"unknown tool "jump", expected one of "stop", "ping""#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Toolbox<S = Infallible> {
    entries: Vec<Offered<S>>,
    /// The entry for every name, alias and stand-in.
    positions: HashMap<String, usize>,
    /// The set's own `recover` attribute.
    level: Option<Recover>,
}

enum Offered<S> {
    Typed(typed::Tool, ReadTyped<S>),
    Dynamic(Tool),
}

type ReadTyped<S> = fn(&str, Input<'_>, &Options, Option<&mut Notes>) -> Result<S, Error>;

impl Toolbox {
    /// No tools yet.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            positions: HashMap::new(),
            level: None,
        }
    }

    /// The tools of a set.
    pub fn of<S: ToolSet>() -> Toolbox<S> {
        let entries = typed::Tool::all_of(S::__TOOLS)
            .map(|tool| Offered::Typed(tool, typed::read_set::<S>))
            .collect();
        let mut toolbox = Toolbox {
            entries,
            positions: HashMap::new(),
            level: S::__LEVEL,
        };
        toolbox.index_names();
        toolbox
    }
}

impl<S> Toolbox<S> {
    /// Fails if the name is empty or taken, or if some provider would be told one name for two tools.
    pub fn add(&mut self, tool: Tool) -> Result<(), SchemaError> {
        let entry = Offered::Dynamic(tool);
        let own = entry.name();
        let names = entry.names();
        if own.is_empty() {
            return Err(Reason::EmptyName.into());
        }
        for name in &names {
            let Some(index) = self.find(name) else {
                continue;
            };
            let other = &self.entries[index];
            // A second `a.b` is a repeated name. `a_b` after `a.b` clashes with the stand-in that OpenAI is told.
            if other.name() == own || other.aliases().contains(&own) {
                return Err(Reason::RepeatedName(own.into()).into());
            }
            let clash = Reason::SharedStandIn {
                first: other.name().into(),
                second: own.into(),
                stand_in: name.clone(),
            };
            return Err(clash.into());
        }
        self.positions
            .extend(names.into_iter().map(|name| (name, self.entries.len())));
        self.entries.push(entry);
        Ok(())
    }

    /// Keeps the tools for whose own name `keep` holds. A call of any other is one of an unknown tool.
    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.entries.retain(|entry| keep(entry.name()));
        self.index_names();
    }

    fn index_names(&mut self) {
        self.positions.clear();
        for (index, entry) in self.entries.iter().enumerate() {
            for name in entry.names() {
                self.positions.insert(name, index);
            }
        }
    }

    /// How many tools it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no tool.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The own names of its tools, in the order added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(Offered::name)
    }

    /// The tool that was added under this name, or that has it as a stand-in. A set's own tools are not found here,
    /// but in [`ToolSet::tools`].
    pub fn get(&self, name: &str) -> Option<&Tool> {
        match &self.entries[self.find(name)?] {
            Offered::Dynamic(tool) => Some(tool),
            Offered::Typed(..) => None,
        }
    }

    /// What a tool says about its effects. It is found by every name that [`read`](Self::read) takes at any level, so
    /// a misspelled call cannot get past an approval.
    ///
    /// ```
    /// use riffer_runtime::{ToolSet, dynamic::Toolbox};
    ///
    /// #[derive(ToolSet)]
    /// enum Own {
    ///     #[riffer(read_only)]
    ///     List,
    ///     Delete { path: String },
    /// }
    ///
    /// let tools = Toolbox::of::<Own>();
    /// let needs_approval = |name| tools.hints(name).is_some_and(|hints| hints.destructive);
    /// assert!(needs_approval("delete") && !needs_approval("list"));
    /// ```
    pub fn hints(&self, name: &str) -> Option<Hints> {
        let index = self.find(name).or_else(|| meant_tool(self, name))?;
        Some(self.entries[index].advertised().hints.with_defaults())
    }

    /// The provider's list of tools, in the order added.
    pub fn definitions(&self, provider: Provider) -> Vec<Value> {
        let tools = self.entries.iter().map(Offered::advertised);
        tools.map(|tool| tool.plain(provider)).collect()
    }

    /// The same, with each tool in strict mode if that can express it and the provider's budget for one request has
    /// room for it. The others are plain.
    pub fn strict_definitions(&self, provider: Provider) -> Vec<Value> {
        self.strict_definitions_with_answer(provider, &true.into())
    }

    /// The same for a request that also asks for an answer by a schema, such as one from
    /// [`strict_schema`](crate::ToolParams::strict_schema). Anthropic counts that schema towards its limits, so the
    /// tools get the room that it leaves.
    pub fn strict_definitions_with_answer(&self, provider: Provider, answer: &Value) -> Vec<Value> {
        let tools = self.entries.iter().map(Offered::advertised);
        Definition::strict_while_possible(tools, provider, answer)
    }

    /// Reads a call by a tool's name or by its stand-in, and tells what was recovered.
    pub fn read<'a>(
        &self,
        name: &str,
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Parsed<Call<S>>, Error> {
        let input = input.into();
        let is_typed = |index: usize| matches!(self.entries[index], Offered::Typed(..));
        // The set's `recover` attribute holds for its own tools, and not for those that were added.
        let level = self
            .level
            .filter(|_| meant_tool(self, name).is_some_and(is_typed));
        let level = level.unwrap_or(options.recover);
        let read =
            |index: usize, called: &[&str], notes: Option<&mut Notes>| match &self.entries[index] {
                Offered::Dynamic(tool) => Ok(Call::Dynamic {
                    name: tool.name().into(),
                    arguments: tool.schema().read_for(called, input, options, notes)?,
                }),
                Offered::Typed(tool, read) => {
                    let known_name = self.find(name).map_or(tool.name(), |_| name);
                    read(known_name, input, options, notes).map(Call::Typed)
                }
            };
        with_notes(|notes| read_call(self, (name, input), level, notes, read))
    }
}

impl<S> Offered<S> {
    fn name(&self) -> &str {
        match self {
            Self::Typed(tool, _) => tool.name(),
            Self::Dynamic(tool) => tool.name(),
        }
    }

    fn advertised(&self) -> Definition<'_> {
        match self {
            Self::Typed(tool, _) => tool.advertised(),
            Self::Dynamic(tool) => tool.advertised(),
        }
    }

    fn aliases(&self) -> &[&str] {
        if let Self::Typed(tool, _) = self {
            tool.aliases()
        } else {
            &[]
        }
    }

    /// All that it can be called by.
    fn names(&self) -> Vec<String> {
        let aliases = self.aliases().iter().map(|&alias| alias.into()).collect();
        [
            vec![self.name().into()],
            aliases,
            stand_ins(self.name()),
            further_stand_ins(self.name()),
        ]
        .concat()
    }
}

impl<S> Names for Toolbox<S> {
    fn count(&self) -> usize {
        self.entries.len()
    }

    fn name(&self, index: usize) -> &str {
        self.entries[index].name()
    }

    fn find(&self, written: &str) -> Option<usize> {
        self.positions.get(written).copied()
    }

    fn is_called(&self, index: usize, test: impl Fn(&str) -> bool) -> bool {
        self.entries[index].names().iter().any(|name| test(name))
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> Clone for Toolbox<S> {
    fn clone(&self) -> Self {
        let entries = self.entries.iter().map(|entry| match entry {
            Offered::Typed(tool, read) => Offered::Typed(tool.clone(), *read),
            Offered::Dynamic(tool) => Offered::Dynamic(tool.clone()),
        });
        Self {
            entries: entries.collect(),
            positions: self.positions.clone(),
            level: self.level,
        }
    }
}

impl<S> fmt::Debug for Toolbox<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Toolbox")
            .field(&self.names().collect::<Vec<_>>())
            .finish()
    }
}
