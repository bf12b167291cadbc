//! The place being read: its path, its recovery level and its rules.

use super::log::Log;
use super::scope::{Role, Scope};
use super::{Outcome, Stop};
use crate::error::{Hint, Issue, Path, Problem, Root, Segment, Unit, shown_key};
use crate::first_pass::Text;
use crate::json::{Bookmark, Fault, JsonSource, Repairs, Scan};
use crate::options::{Recover, UnknownKeys};
use crate::parsed::{Recovery, RecoveryKind};
use crate::shape::{Rules, UnknownFields};
use crate::support::bits::Bits;

/// One place in the input. Contexts are linked on the stack, so a path costs nothing until it is reported.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(super) log: &'a Log<'a>,
    pub(super) parent: Option<&'a Context<'a>>,
    /// The step from the parent, if there is one.
    pub(super) step: Segment<'a>,
    pub(super) rules: Option<&'a Rules<'a>>,
    /// The enums that are reading this same value.
    pub(super) scope: Option<&'a Scope<'a>>,
    /// The nearest struct around this value, unless a map lies between them.
    pub(super) enclosing: Option<&'a dyn Enclosing>,
    /// Whether this is the value of a field, which the options for fields apply to.
    pub(super) is_field: bool,
    pub(super) depth_left: usize,
    pub(super) level: Recover,
    /// Whether strings are taken as they are, however they look.
    pub(crate) verbatim: bool,
    /// What an enclosing variant says about the unknown keys of this same value.
    pub(super) unknown_keys: Option<UnknownFields>,
    pub(super) mode: Mode,
}

/// What a value asks of the struct around it, which may be in another source: `{"path": "a", "hunks": "[{…}]"}`.
pub(super) trait Enclosing {
    /// Whether `key` is one of its fields, up to case and separators.
    fn has_field(&self, key: &str) -> bool;

    /// The name of the field that `key` is, if the object has no value for it.
    fn absent_field(&self, key: &str) -> Scan<Option<&str>>;

    /// Whether it has `allow_unknown_fields`.
    fn allows_unknown_keys(&self) -> bool;

    fn path(&self) -> Path;
}

/// What an issue leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// It is put into words, and reading goes on.
    Report,
    /// It is counted, to find the closest of several variants.
    Count,
    /// It ends the trial of a variant.
    Trial,
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn root(log: &'a Log<'a>, level: Recover, depth_left: usize) -> Self {
        Self {
            log,
            parent: None,
            step: Segment::Index(0),
            rules: None,
            scope: None,
            enclosing: None,
            is_field: false,
            depth_left,
            level,
            verbatim: log.options.verbatim,
            unknown_keys: None,
            mode: Mode::Report,
        }
    }

    #[inline]
    pub(super) fn child(&'a self, step: Segment<'a>) -> Self {
        let depth_left = self.depth_left.saturating_sub(1);
        Self {
            parent: Some(self),
            step,
            rules: None,
            scope: None,
            is_field: false,
            depth_left,
            unknown_keys: None,
            ..*self
        }
    }

    #[inline]
    pub(crate) fn key(&'a self, key: &'a str) -> Self {
        self.child(Segment::Key(key))
    }

    #[inline]
    pub(super) fn with_level(self, level: Option<Recover>) -> Self {
        Self {
            level: level.unwrap_or(self.level),
            ..self
        }
    }

    /// The same place, as a map. In `{"env": {"A": {"path": 1}}}`, `path` is not taken for the outer struct's field.
    #[inline]
    pub(crate) fn as_map(&self) -> Self {
        Self {
            enclosing: None,
            ..*self
        }
    }

    /// The same place, as a tuple. `Options::one_or_many` does not apply to it, so `5` is no `[u8; 1]`.
    #[inline]
    pub(crate) fn as_tuple(&self) -> Self {
        Self {
            is_field: false,
            ..*self
        }
    }

    /// Runs `read` on this same value, as a variant of an enum.
    pub(super) fn within<T>(&self, role: Role<'_>, read: impl FnOnce(&Context<'_>) -> T) -> T {
        let scope = Scope {
            outer: self.scope,
            role,
        };
        read(&Context {
            scope: Some(&scope),
            ..*self
        })
    }

    /// If `key` is the tag of an enclosing enum, skips its value, which the enum has already read. A second one is a
    /// duplicate.
    pub(super) fn pass_tag(
        &self,
        key: &str,
        source: &mut JsonSource<'_>,
        seen: &mut Bits,
    ) -> Option<Outcome<()>> {
        let (position, name) = self.scope?.find_tag(key)?;
        let at = self.key(name);
        if seen.replace(position, true) {
            return Some(at.duplicate(source));
        }
        let skipped = at.skip(source);
        at.note_repairs(source);
        Some(skipped.map_err(Stop::from))
    }

    /// Checks that an array or object may open here.
    #[inline]
    pub(crate) fn check_depth(&self) -> Scan<()> {
        if self.depth_left == 0 {
            Err(Fault::TooDeep)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    #[inline]
    pub(crate) fn allows(&self, kind: RecoveryKind) -> bool {
        self.level.allows(kind)
    }

    #[inline]
    pub(super) fn rules(&self) -> &'a Rules<'a> {
        self.rules.unwrap_or(&Rules::NONE)
    }

    pub(crate) fn rounds_integers(&self) -> bool {
        self.log.options.rounds_integers
    }

    pub(super) fn path(&self) -> Path {
        match self.parent {
            Some(parent) => parent.path().join(self.step),
            None => Path::new(self.log.root),
        }
    }

    /// Whether an issue reported now would be kept, and so is worth building.
    pub(crate) fn keeps_issues(&self) -> bool {
        self.mode == Mode::Report && self.log.has_room()
    }

    #[cold]
    pub(crate) fn report(&self, problem: impl FnOnce() -> Problem) -> Stop {
        self.report_with(None, problem)
    }

    #[cold]
    pub(crate) fn report_with(
        &self,
        hint: Option<Hint>,
        problem: impl FnOnce() -> Problem,
    ) -> Stop {
        let issue = || Issue::new(self.path(), problem(), hint);
        self.log_issue(self.keeps_issues().then(issue))
    }

    /// Counts an issue, and keeps it if there is room.
    pub(super) fn log_issue(&self, issue: Option<Issue>) -> Stop {
        self.log.issue(issue.filter(|_| self.keeps_issues()));
        // A trial only has to know that the variant does not fit, so its first issue ends it.
        if self.mode == Mode::Trial {
            Stop::Backtrack
        } else {
            Stop::Invalid
        }
    }

    /// Reports a key that was reached twice and skips its value.
    #[cold]
    pub(crate) fn duplicate(&self, source: &mut JsonSource<'_>) -> Outcome<()> {
        self.skip(source)?;
        Err(self.report(|| Problem::Duplicate))
    }

    /// Applies `min_len` and `max_len`.
    #[inline]
    pub(crate) fn check_length(&self, unit: Unit, length: impl FnOnce() -> usize) -> Outcome<()> {
        self.check_lengths(unit, || [length(); 2])
    }

    /// The same for a length that is only known to lie between two.
    #[inline]
    pub(crate) fn check_lengths(
        &self,
        unit: Unit,
        lengths: impl FnOnce() -> [usize; 2],
    ) -> Outcome<()> {
        let Some(rules) = self.rules else {
            return Ok(());
        };
        match Problem::of_length(rules.lengths(), unit, lengths()) {
            Some(problem) => Err(self.report(|| problem)),
            None => Ok(()),
        }
    }

    pub(crate) fn recovered(&self, kind: RecoveryKind) {
        self.log.count(|counts| &mut counts.recoveries);
        self.note_recovery(kind);
    }

    fn note_recovery(&self, kind: RecoveryKind) {
        self.log.recovery(|| Recovery {
            path: self.path(),
            kind,
        });
    }

    /// Logs what a lenient cursor let through in the value that was just read here.
    #[inline]
    pub(crate) fn note_repairs(&self, source: &mut JsonSource<'_>) {
        if self.log.lenient
            && let Some(repairs) = source.take_repairs()
        {
            self.repaired(repairs);
        }
    }

    /// Repairs are not counted: they are the same whichever variant of an enum reads the text.
    #[cold]
    fn repaired(&self, repairs: Repairs) {
        if repairs.raw_control {
            self.note_recovery(RecoveryKind::RawControl);
        }
        if repairs.raw_backslash {
            self.note_recovery(RecoveryKind::RawBackslash);
        }
        if repairs.trailing_comma {
            self.note_recovery(RecoveryKind::TrailingComma);
        }
    }

    pub(crate) fn skip(&self, source: &mut JsonSource<'_>) -> Scan<()> {
        source.skip(self.depth_left)
    }

    /// Pays for reading `bytes` again. It fails once the budget is used up, which keeps the total work linear.
    pub(crate) fn spend(&self, bytes: usize) -> Scan<()> {
        self.log.spend(bytes)
    }

    /// Takes back what `look` has logged, unless it fails.
    pub(crate) fn unlogged<T>(&self, look: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let checkpoint = self.log.checkpoint();
        let value = look()?;
        self.log.undo(checkpoint);
        Ok(value)
    }

    /// Whether `check` succeeds and logs nothing. If not, what it has consumed and logged is taken back.
    pub(crate) fn passes(
        &self,
        source: &mut JsonSource<'_>,
        check: impl FnOnce(&mut JsonSource<'_>) -> Option<()>,
    ) -> bool {
        let start = source.mark();
        let checkpoint = self.log.checkpoint();
        let passes = check(source).is_some() && self.log.is_clean_since(checkpoint);
        if !passes {
            source.rewind(start);
            self.log.undo(checkpoint);
        }
        passes
    }

    /// What `read` gives with no recovery, repair or skipped key. If it gives nothing, nothing is consumed.
    ///
    /// It runs on a log of its own, with the budgets of a small input, so a failure leaves no trace and costs little.
    pub(crate) fn as_it_stands<T>(
        &self,
        source: &mut JsonSource<'_>,
        read: impl FnOnce(&mut JsonSource<'_>, &Context<'_>) -> Option<T>,
    ) -> Option<T> {
        self.as_it_stands_within(0, source, read)
    }

    /// The same with the budget of an input of `size` bytes.
    #[inline]
    pub(crate) fn as_it_stands_within<T>(
        &self,
        size: usize,
        source: &mut JsonSource<'_>,
        read: impl FnOnce(&mut JsonSource<'_>, &Context<'_>) -> Option<T>,
    ) -> Option<T> {
        let start = source.mark();
        let options = self
            .log
            .options
            .clone()
            .one_or_many(false)
            .empty_as_none(false);
        let mut log = Log::new(self.log.root, self.log.tool, &options, size, false, false);
        log.is_first_pass = true;
        let at = Context {
            log: &log,
            level: Recover::Nothing,
            mode: Mode::Trial,
            ..*self
        };
        let checkpoint = log.checkpoint();
        let value = read(source, &at)
            .filter(|_| source.take_repairs().is_none() && log.is_clean_since(checkpoint));
        if value.is_none() {
            source.rewind(start);
        }
        value
    }

    /// Tries the first pass on one item of a call that has a mistake elsewhere. If it gives up, nothing is consumed.
    #[inline]
    pub(crate) fn first_pass<T>(
        &self,
        source: &mut JsonSource<'_>,
        read: impl FnOnce(&mut Text<'_>, Option<&Rules<'_>>) -> Option<T>,
    ) -> Option<T> {
        // With a mistake in one of 10,000 items, the others are still read by the first pass. If every item has one, it
        // is soon no longer tried.
        let left = self.log.first_passes_left.get().checked_sub(1)?;
        let Bookmark::Text { text, offset, .. } = source.bookmark() else {
            return None;
        };
        let mut pass = Text::new(text, offset, self.depth_left);
        let value = read(&mut pass, self.rules);
        match value {
            Some(_) => source.advance_to(pass.position()),
            None => self.log.first_passes_left.set(left),
        }
        value
    }

    /// Whether the options let an unknown key of this object by, where the type or schema says nothing of it.
    pub(super) fn lets_unknown_key_by(
        &self,
        lacks_a_field: impl FnOnce() -> Scan<bool>,
    ) -> Scan<bool> {
        Ok(match self.log.options.unknown_keys {
            Some(policy) => policy == UnknownKeys::Skip,
            // Callers often want one part of an answer. Beside an absent field, though, the key may be that field.
            None => self.log.root == Root::Reply && !lacks_a_field()?,
        })
    }

    /// Whether an unknown key of this object holds nothing that the model wrote. `_meta` is the MCP client's.
    pub(super) fn carries_no_data(&self, key: &str, is_null: bool) -> bool {
        is_null || (key == "_meta" && self.is_root())
    }

    /// Lists an unknown key of this object as skipped. `is_allowed` is `allow_unknown_fields`.
    pub(super) fn list_skipped(&self, key: &str, is_allowed: bool) {
        if !is_allowed {
            self.log.count(|counts| &mut counts.unknown_keys);
        }
        self.log.ignored(|| self.key(&shown_key(key)).path());
    }

    /// The same, and skips its value.
    pub(super) fn skip_member(
        &self,
        key: &str,
        is_allowed: bool,
        source: &mut JsonSource<'_>,
    ) -> Scan<()> {
        self.list_skipped(key, is_allowed);
        source.skip(self.depth_left.saturating_sub(1))?;
        if let Some(repairs) = source.take_repairs() {
            self.key(&shown_key(key)).repaired(repairs);
        }
        Ok(())
    }
}
