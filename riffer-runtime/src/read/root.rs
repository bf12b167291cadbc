//! From an `Input` to a value or an `Error`, with the recoveries that concern the arguments as a whole.

use super::decode::read_stringified;
use super::log::{Log, Notes};
use super::wrapper::read_unwrapped;
use super::{Context, Outcome, carry_on};
use crate::data::{Input, Options, Parsed, Recover, RecoveryKind};
use crate::error::{Error, Hint, Issue, IssueKind, Path, Problem, Root};
use crate::json::{Cursor, Kind, Node, Source};
use crate::reply;
use crate::shape::{Outline, Shape};

type Read<'a> = dyn FnMut(&mut Source<'_>, &Context<'_>) -> Outcome<()> + 'a;

/// Recoveries and ignored keys cost an allocation each, so they are kept only if there are `notes` to put them in.
#[inline]
pub(crate) fn read_input<T>(
    input: Input<'_>,
    options: &Options,
    notes: Option<&mut Notes>,
    shape: &'static Shape,
    read: impl Fn(&mut Source<'_>, &Context<'_>) -> Outcome<T>,
) -> Result<T, Error> {
    let mut value = None;
    let read = &mut |source: &mut Source<'_>, at: &Context<'_>| super::fill(&mut value, read(source, at));
    Reading { options, notes, shape, level: shape.level().unwrap_or(options.recover) }.input(input, read)?;
    value.ok_or_else(|| Error::alone(Root::Arguments, Problem::Missing))
}

/// Runs a reading that keeps its notes.
pub(crate) fn with_notes<T>(read: impl FnOnce(Option<&mut Notes>) -> Result<T, Error>) -> Result<Parsed<T>, Error> {
    let mut notes = Notes::default();
    let value = read(Some(&mut notes))?;
    Ok(Parsed { value, recoveries: notes.recoveries, ignored: notes.ignored })
}

struct Reading<'a> {
    options: &'a Options,
    notes: Option<&'a mut Notes>,
    shape: &'a dyn Outline,
    level: Recover,
}

impl Reading<'_> {
    fn input(&mut self, input: Input<'_>, read: &mut Read<'_>) -> Result<(), Error> {
        match input {
            Input::Interrupted(text) if text.trim_start_matches('\u{feff}').trim().is_empty() => {
                self.check_size(Root::Arguments, text).and(Err(Error::alone(Root::Arguments, Problem::Truncated)))
            }
            Input::Json(text) | Input::Interrupted(text) => self.json(text, read),
            Input::Value(value) => self.tree(Node::Value(value), read),
            Input::Object(map) => self.tree(Node::Object(map), read),
            Input::Reply(text) => self.reply(text, read).map_err(|error| error.with_raw_text(text)),
            Input::Absent => self.text(Root::Arguments, "{}", 0, read),
        }
    }

    #[inline]
    fn json(&mut self, text: &str, read: &mut Read<'_>) -> Result<(), Error> {
        self.check_size(Root::Arguments, text)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.starts_with('{') || !self.shape.takes_empty() || !text.trim().is_empty() {
            return self.text(Root::Arguments, text, 0, read);
        }
        if !self.level.allows(RecoveryKind::EmptyArguments) {
            let issue = Issue::new(Path::new(Root::Arguments, []), Problem::Truncated, Some(Hint::EmptyObject));
            return Err(Error::new(vec![issue], 0));
        }
        self.text(Root::Arguments, "{}", 0, &mut |source, at| {
            at.recovered(RecoveryKind::EmptyArguments);
            read(source, at)
        })
    }

    fn reply(&mut self, text: &str, read: &mut Read<'_>) -> Result<(), Error> {
        self.check_size(Root::Reply, text)?;
        let options = self.options.clone().recover(self.level);
        let span =
            reply::find_answer(text, self.shape, &options).map_err(|problem| Error::alone(Root::Reply, problem))?;
        self.text(Root::Reply, &text[..span.end], span.start, read)
    }

    fn check_size(&self, root: Root, text: &str) -> Result<(), Error> {
        match text.len() > self.options.max_bytes {
            true => Err(Error::alone(root, Problem::TooLarge(self.options.max_bytes))),
            false => Ok(()),
        }
    }

    #[inline]
    fn text(&mut self, root: Root, text: &str, start: usize, read: &mut Read<'_>) -> Result<(), Error> {
        let mut source = Source::Text(Cursor::new(text, start).lenient(self.level.repairs_syntax()));
        self.run(root, &mut source, text, text.len(), read)
    }

    /// The budgets follow the input's size, and measuring a value takes a pass over it. So it is measured only
    /// if the budgets of a small input turn out too tight.
    fn tree(&mut self, node: Node<'_>, read: &mut Read<'_>) -> Result<(), Error> {
        let error = match self.run(Root::Arguments, &mut Source::tree(node), "", 0, read) {
            Err(error) if error.issues().iter().any(|issue| issue.kind() == IssueKind::Limit) => error,
            outcome => return outcome,
        };
        let size = node.measure(self.options.max_depth).map_err(|_| error)?;
        self.run(Root::Arguments, &mut Source::tree(node), "", size, read)
    }

    #[inline]
    fn run(
        &mut self,
        root: Root,
        source: &mut Source<'_>,
        text: &str,
        size: usize,
        read: &mut Read<'_>,
    ) -> Result<(), Error> {
        let log = Log::new(root, size, self.level.repairs_syntax(), self.notes.is_some());
        let at = Context::root(&log, self.options.recover, self.options.max_depth);
        let outcome = carry_on(self.arguments(source, &at, read)).and_then(|valid| source.end().map(|()| valid));
        at.note_repairs(source);
        match outcome {
            Ok(Some(())) => {
                if let Some(notes) = &mut self.notes {
                    **notes = log.take_notes();
                }
                Ok(())
            }
            Ok(None) => Err(log.take_error()),
            Err(fault) => Err(Error::alone(
                root,
                Problem::from_fault(fault, text, source.mark().position(), self.options.max_depth),
            )),
        }
    }

    #[inline]
    fn arguments(&self, source: &mut Source<'_>, at: &Context<'_>, read: &mut Read<'_>) -> Outcome<()> {
        // A type that takes any key would take a wrapper's too, and valid input is never changed.
        let unwraps = || {
            self.level.allows(RecoveryKind::Wrapper)
                && (self.shape.is_object() || self.shape.any_key(&|_| true))
                && !self.shape.takes_any_key()
        };
        if !self.level.allows(RecoveryKind::Wrapper) && source.next_is(Kind::Object)? {
            return read(source, at);
        }
        match source.peek()? {
            Kind::Null
                if self.level.allows(RecoveryKind::EmptyArguments)
                    && self.shape.takes_empty()
                    && !self.shape.takes_null() =>
            {
                source.null()?;
                at.recovered(RecoveryKind::EmptyArguments);
                read(&mut Source::Text(Cursor::new("{}", 0)), at)
            }
            Kind::Object if unwraps() => read_unwrapped(source, at, self.shape, read),
            Kind::String if unwraps() && self.shape.takes_empty() => {
                let mut unwrap =
                    |source: &mut Source<'_>, at: &Context<'_>| read_unwrapped(source, at, self.shape, read);
                match read_stringified(source, &at.with_level(Some(self.level)), Kind::Object, &mut unwrap)? {
                    Some(()) => Ok(()),
                    None => read(source, at),
                }
            }
            _ => read(source, at),
        }
    }
}
