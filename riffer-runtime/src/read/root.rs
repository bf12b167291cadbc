//! From an `Input` to a value or an `Error`, with the recoveries that concern the arguments as a whole.

use super::decode::read_stringified;
use super::log::Log;
use super::wrapper::read_unwrapped;
use super::{Context, Outcome, carry_on};
use crate::error::{Error, Hint, Issue, Path, Problem, Root};
use crate::input::Input;
use crate::json::{Cursor, Kind, Node, Source};
use crate::options::{Options, Recover};
use crate::parsed::{Parsed, RecoveryKind};
use crate::reply;
use crate::shape::Shape;

/// What the caller wants back. Recoveries and ignored keys cost an allocation each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Value,
    Notes,
}

type Read<'a> = dyn FnMut(&mut Source<'_>, &Context<'_>) -> Outcome<()> + 'a;

#[inline]
pub(crate) fn read_input<T>(
    input: Input<'_>,
    options: &Options,
    keep: Keep,
    shape: &'static Shape,
    read: impl Fn(&mut Source<'_>, &Context<'_>) -> Outcome<T>,
) -> Result<Parsed<T>, Error> {
    let mut value = None;
    let reading = Reading { options, keep, shape, level: shape.level().unwrap_or(options.recover) };
    let notes = reading.input(input, &mut |source, at| super::fill(&mut value, read(source, at)))?;
    match value {
        Some(value) => Ok(Parsed { value, recoveries: notes.recoveries, ignored: notes.ignored }),
        None => Err(Error::alone(Root::Arguments, Problem::Missing)),
    }
}

struct Reading<'a> {
    options: &'a Options,
    keep: Keep,
    shape: &'static Shape,
    level: Recover,
}

impl Reading<'_> {
    fn input(&self, input: Input<'_>, read: &mut Read<'_>) -> Result<Parsed<()>, Error> {
        match input {
            Input::Json(text) => self.json(text, read),
            Input::Value(value) => self.tree(Node::Value(value), read),
            Input::Object(map) => self.tree(Node::Object(map), read),
            Input::Reply(text) => self.reply(text, read).map_err(|error| error.with_raw_text(text)),
            Input::Absent => self.text(Root::Arguments, "{}", 0, read),
        }
    }

    fn json(&self, text: &str, read: &mut Read<'_>) -> Result<Parsed<()>, Error> {
        self.check_size(Root::Arguments, text)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.starts_with('{') || !self.shape.is_object() || !text.trim().is_empty() {
            return self.text(Root::Arguments, text, 0, read);
        }
        if self.level == Recover::Nothing {
            let issue = Issue::new(Path::new(Root::Arguments, []), Problem::Truncated, Some(Hint::EmptyObject));
            return Err(Error::new(vec![issue], 0));
        }
        self.text(Root::Arguments, "{}", 0, &mut |source, at| {
            at.recovered(RecoveryKind::EmptyArguments);
            read(source, at)
        })
    }

    fn reply(&self, text: &str, read: &mut Read<'_>) -> Result<Parsed<()>, Error> {
        self.check_size(Root::Reply, text)?;
        let span =
            reply::find_answer(text, self.shape, self.options).map_err(|problem| Error::alone(Root::Reply, problem))?;
        self.text(Root::Reply, &text[..span.end], span.start, read)
    }

    fn check_size(&self, root: Root, text: &str) -> Result<(), Error> {
        match text.len() > self.options.max_bytes {
            true => Err(Error::alone(root, Problem::TooLarge(self.options.max_bytes))),
            false => Ok(()),
        }
    }

    fn text(&self, root: Root, text: &str, start: usize, read: &mut Read<'_>) -> Result<Parsed<()>, Error> {
        let source = Source::Text(Cursor::new(text, start).lenient(self.level == Recover::Lossless));
        self.run(root, source, text, text.len(), read)
    }

    fn tree(&self, node: Node<'_>, read: &mut Read<'_>) -> Result<Parsed<()>, Error> {
        match node.measure(self.options.max_depth) {
            Ok(size) => self.run(Root::Arguments, Source::tree(node), "", size, read),
            Err(_) => Err(Error::alone(Root::Arguments, Problem::TooDeep(self.options.max_depth))),
        }
    }

    #[inline]
    fn run(
        &self,
        root: Root,
        mut source: Source<'_>,
        text: &str,
        size: usize,
        read: &mut Read<'_>,
    ) -> Result<Parsed<()>, Error> {
        let log = Log::new(root, size, self.level == Recover::Lossless, self.keep == Keep::Notes);
        let at = Context::root(&log, self.options.recover, self.options.max_depth);
        let outcome = carry_on(self.arguments(&mut source, &at, read)).and_then(|valid| source.end().map(|()| valid));
        at.note_repairs(&mut source);
        match outcome {
            Ok(Some(())) => Ok(log.into_parsed()),
            Ok(None) => Err(log.into_error()),
            Err(fault) => Err(Error::alone(
                root,
                Problem::from_fault(fault, text, source.mark().position(), self.options.max_depth),
            )),
        }
    }

    #[inline]
    fn arguments(&self, source: &mut Source<'_>, at: &Context<'_>, read: &mut Read<'_>) -> Outcome<()> {
        // A type that takes any key would take a wrapper's too, and valid input is never changed.
        let unwraps =
            || self.level == Recover::Lossless && self.shape.any_key(&|_| true) && !self.shape.takes_any_key();
        match source.peek()? {
            Kind::Null if self.level != Recover::Nothing && self.shape.is_object() && !self.shape.record().unit => {
                source.null()?;
                at.recovered(RecoveryKind::EmptyArguments);
                read(&mut Source::Text(Cursor::new("{}", 0)), at)
            }
            Kind::Object if unwraps() => read_unwrapped(source, at, self.shape, read),
            Kind::String if unwraps() && self.shape.is_object() => {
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
