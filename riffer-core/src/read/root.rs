//! From an `Input` to a value or an `Error`, with the recoveries that concern the arguments as a whole.

use super::log::{Log, Notes};
use super::wrapper::{Read, read_unwrapped};
use super::{Context, Outcome, Stop, carry_on};
use crate::error::{Error, Hint, Issue, IssueKind, Path, Problem, Root, Signature};
use crate::input::Input;
use crate::json::{Cursor, JsonSource, Kind, Node, python_to_json};
use crate::options::{Options, Recover};
use crate::parsed::{Parsed, Recovery, RecoveryKind};
use crate::shape::{RootFacts, Shape};
use crate::text::reply;

/// What an input is read as.
pub(crate) struct Destination<'a> {
    pub(crate) root_facts: &'a dyn RootFacts,
    /// The `recover` attribute of the whole value.
    pub(crate) level: Option<Recover>,
    /// The called tool's own name, and the name that it was called by.
    pub(crate) tool: &'a [&'a str],
    pub(crate) signature: Option<Signature>,
}

impl Destination<'_> {
    #[inline]
    pub(crate) const fn of(shape: &'static Shape) -> Self {
        Self {
            root_facts: shape,
            level: shape.level(),
            tool: &[],
            signature: Some(Signature::Static(shape)),
        }
    }
}

/// Recoveries and ignored keys cost an allocation each, so they are kept only if there are `notes` to put them in.
#[inline]
pub(crate) fn read_input<T>(
    input: Input<'_>,
    options: &Options,
    notes: Option<&mut Notes>,
    destination: Destination<'_>,
    read: impl Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Result<T, Error> {
    let mut value = None;
    let read = &mut |source: &mut JsonSource<'_>, at: &Context<'_>| {
        super::fill(&mut value, read(source, at))
    };
    let Destination {
        root_facts,
        level,
        tool,
        signature,
    } = destination;
    let mut reading = Reading {
        options,
        notes,
        root_facts,
        tool,
        level: level.unwrap_or(options.recover),
    };
    reading
        .input(input, read)
        .map_err(|error| error.with_signature(signature))?;
    value.ok_or_else(|| Error::alone(Root::Arguments, Problem::Missing))
}

/// Runs a reading that keeps its notes.
pub(crate) fn with_notes<T>(
    read: impl FnOnce(Option<&mut Notes>) -> Result<T, Error>,
) -> Result<Parsed<T>, Error> {
    let mut notes = Notes::default();
    let value = read(Some(&mut notes))?;
    Ok(Parsed {
        value,
        recoveries: notes.recoveries,
        ignored: notes.ignored,
    })
}

struct Reading<'a> {
    options: &'a Options,
    notes: Option<&'a mut Notes>,
    root_facts: &'a dyn RootFacts,
    tool: &'a [&'a str],
    level: Recover,
}

impl Reading<'_> {
    fn input(&mut self, input: Input<'_>, read: &mut Read<'_>) -> Result<(), Error> {
        match input {
            // Blank text is `{}` in a finished call. In an interrupted one, the arguments may just not have come yet.
            Input::Interrupted(text) if text.trim_start_matches('\u{feff}').trim().is_empty() => {
                self.check_size(Root::Arguments, text)?;
                Err(Error::alone(Root::Arguments, Problem::Unfinished))
            }
            Input::Json(text) | Input::Interrupted(text) => self.json(text, read),
            Input::Value(value) => self.tree(Node::Value(value), read),
            Input::Object(map) => self.tree(Node::Object(map), read),
            Input::Reply(text) => self
                .reply(text, read)
                .map_err(|error| error.with_raw_text(text)),
            Input::Absent => self.text(Root::Arguments, "{}", 0, read),
        }
    }

    #[inline]
    fn json(&mut self, text: &str, read: &mut Read<'_>) -> Result<(), Error> {
        self.check_size(Root::Arguments, text)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        // Only blank text, for a type that can be `{}`, gets past this.
        if text.starts_with('{') || !self.root_facts.takes_empty() || !text.trim().is_empty() {
            return self
                .text(Root::Arguments, text, 0, read)
                .or_else(|error| self.python(text, error, read));
        }
        if !self.level.allows(RecoveryKind::EmptyArguments) {
            let issue = Issue::new(
                Path::new(Root::Arguments),
                Problem::Truncated,
                Some(Hint::EmptyObject),
            );
            return Err(Error::new(vec![issue], 0));
        }
        self.rewritten("{}", RecoveryKind::EmptyArguments, read)
    }

    /// Reads text that was no JSON as a Python literal, or gives the `error` back.
    #[cold]
    fn python(&mut self, text: &str, error: Error, read: &mut Read<'_>) -> Result<(), Error> {
        // `{'id': 1}` is a syntax error as JSON. For a type that is a string or a number, it stays one.
        let applies = error
            .issues()
            .iter()
            .any(|issue| issue.kind() == IssueKind::Syntax)
            && self.level.allows(RecoveryKind::PythonLiteral)
            && (self.has_keys() || self.root_facts.takes_empty() || self.root_facts.is_sequence());
        if applies && let Some(json) = python_to_json(text.trim()) {
            return self.rewritten(&json, RecoveryKind::PythonLiteral, read);
        }
        Err(error)
    }

    /// Reads `json` in the input's place.
    fn rewritten(
        &mut self,
        json: &str,
        kind: RecoveryKind,
        read: &mut Read<'_>,
    ) -> Result<(), Error> {
        self.text(Root::Arguments, json, 0, read)?;
        if let Some(notes) = &mut self.notes {
            notes.prepend(Recovery {
                path: Path::new(Root::Arguments),
                kind,
            });
        }
        Ok(())
    }

    fn has_keys(&self) -> bool {
        self.root_facts.is_object() || self.root_facts.any_key(&|_| true)
    }

    fn reply(&mut self, text: &str, read: &mut Read<'_>) -> Result<(), Error> {
        self.check_size(Root::Reply, text)?;
        let options = self.options.clone().recover(self.level);
        match reply::find_answer(text, self.root_facts, &options) {
            Ok(span) => self.text(Root::Reply, &text[..span.end], span.start, read),
            // The reply `"[1, 2]"`, with its quotes, has no JSON outside the string.
            Err(_) if self.is_stringified(text) => self.text(Root::Reply, text, 0, read),
            Err(problem) => Err(Error::alone(Root::Reply, problem)),
        }
    }

    /// Whether all of a reply is one JSON string, which holds a value that the level would recover.
    fn is_stringified(&self, text: &str) -> bool {
        let opener = match self.level {
            level
                if self.root_facts.is_object() && level.allows(RecoveryKind::StringifiedObject) =>
            {
                '{'
            }
            level
                if self.root_facts.is_sequence()
                    && level.allows(RecoveryKind::StringifiedArray) =>
            {
                '['
            }
            _ => return false,
        };
        serde_json::from_str::<String>(text).is_ok_and(|held| held.trim_start().starts_with(opener))
    }

    fn check_size(&self, root: Root, text: &str) -> Result<(), Error> {
        match text.len() > self.options.max_bytes {
            true => Err(Error::alone(
                root,
                Problem::TooLarge(self.options.max_bytes),
            )),
            false => Ok(()),
        }
    }

    #[inline]
    fn text(
        &mut self,
        root: Root,
        text: &str,
        start: usize,
        read: &mut Read<'_>,
    ) -> Result<(), Error> {
        let cursor = Cursor::new(text, start).lenient(self.level.repairs_syntax());
        let mut source = JsonSource::Text(cursor.without_mixed_backslashes());
        self.run(root, &mut source, text, text.len(), read)
    }

    /// The budgets follow the input's size, and measuring a value takes a pass over it. So it is measured only
    /// if the budgets of a small input turn out too tight.
    fn tree(&mut self, node: Node<'_>, read: &mut Read<'_>) -> Result<(), Error> {
        let error = match self.run(Root::Arguments, &mut JsonSource::tree(node), "", 0, read) {
            Err(error)
                if error
                    .issues()
                    .iter()
                    .any(|issue| issue.kind() == IssueKind::Limit) =>
            {
                error
            }
            outcome => return outcome,
        };
        let size = node.measure(self.options.max_depth).map_err(|_| error)?;
        self.run(Root::Arguments, &mut JsonSource::tree(node), "", size, read)
    }

    #[inline]
    fn run(
        &mut self,
        root: Root,
        source: &mut JsonSource<'_>,
        text: &str,
        size: usize,
        read: &mut Read<'_>,
    ) -> Result<(), Error> {
        let log = Log::new(
            root,
            self.tool,
            self.options,
            size,
            self.level.repairs_syntax(),
            self.notes.is_some(),
        );
        let at = Context::root(&log, self.options.recover, self.options.max_depth);
        // Text after the value, as in `{"a": 1}}`, is a syntax error, which replaces any other issues.
        let outcome = carry_on(self.arguments(source, &at, read)).and_then(|valid| {
            source.end()?;
            Ok(valid)
        });
        at.note_repairs(source);
        match outcome {
            Ok(Some(())) => {
                if let Some(notes) = &mut self.notes {
                    **notes = log.take_notes();
                }
                Ok(())
            }
            Ok(None) | Err(Stop::Invalid | Stop::Backtrack) => Err(log.take_error()),
            Err(Stop::Fatal(fault)) => Err(Error::alone(
                root,
                Problem::from_fault(
                    fault,
                    text,
                    source.mark().position(),
                    self.options.max_depth,
                ),
            )),
        }
    }

    #[inline]
    fn arguments(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
        read: &mut Read<'_>,
    ) -> Outcome<()> {
        let unwraps = self.level.allows(RecoveryKind::Wrapper);
        if !unwraps && source.next_is(Kind::Object)? {
            return read(source, at);
        }
        let may_be_empty = || self.root_facts.takes_empty() && !self.root_facts.takes_null();
        match source.peek()? {
            // `null` as the whole arguments of a struct is `{}`. For an `Option` it is `None`.
            Kind::Null if self.level.allows(RecoveryKind::EmptyArguments) && may_be_empty() => {
                source.null()?;
                at.recovered(RecoveryKind::EmptyArguments);
                read(&mut JsonSource::Text(Cursor::new("{}", 0)), at)
            }
            _ if unwraps && self.has_keys() => read_unwrapped(
                source,
                &at.with_level(Some(self.level)),
                self.root_facts,
                read,
            ),
            _ => read(source, at),
        }
    }
}
