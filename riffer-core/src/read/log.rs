//! What one reading has found so far, and how much more it may spend.

use std::cell::{Cell, RefCell};

use crate::error::{Error, Hint, Issue, Path, Root};
use crate::json::{Backslashes, Fault, Scan};
use crate::options::Options;
use crate::parsed::Recovery;

const MAX_ISSUES: usize = 20;
const MAX_NOTES: usize = 100;

/// Enough to pass over the input once at each of the default 128 levels.
const REREADS: usize = 128;
/// How many times the input's size the decoded strings that are open at once may take up.
const DECODED_COPIES: usize = 4;
/// Both budgets treat a small input as this much larger, so that ordinary calls never meet them.
const HEADROOM: usize = 64 << 10;

pub(super) struct Log<'a> {
    pub(super) root: Root,
    /// The called tool's own name, and the name that it was called by.
    pub(super) tool: &'a [&'a str],
    pub(super) options: &'a Options,
    /// Whether text is scanned leniently, which the root's level alone decides.
    pub(super) lenient: bool,
    /// Whether it is thrown away unless the value is valid as it stands.
    pub(super) is_first_pass: bool,
    /// Whether the caller will look at recoveries and ignored keys.
    keeps_notes: bool,
    issues: RefCell<Vec<Issue>>,
    notes: RefCell<Notes>,
    counts: Cell<Counts>,
    /// How the strings that were decoded so far use backslashes.
    pub(super) decoded_backslashes: Cell<Backslashes>,
    /// Whether a failed trial has held a failed trial, which repeated at each level takes exponential time.
    pub(super) trials_nest: Cell<bool>,
    /// Counts the trials that were taken back.
    pub(super) retrials: Cell<usize>,
    /// How many more items the first pass may give up on, before it is tried on no others.
    pub(super) first_passes_left: Cell<u8>,
    rereads: Cell<usize>,
    decoded_room: Cell<usize>,
}

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) recoveries: Vec<Recovery>,
    pub(crate) ignored: Vec<Path>,
}

impl Notes {
    /// Adds a recovery that came before the reading.
    pub(super) fn prepend(&mut self, recovery: Recovery) {
        self.recoveries.insert(0, recovery);
        self.recoveries.truncate(MAX_NOTES);
    }
}

/// What a reading has met, whether or not it was kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Counts {
    pub(super) issues: usize,
    /// Those that a type chose.
    pub(super) recoveries: usize,
    /// Those that were skipped or refused.
    pub(super) unknown_keys: usize,
}

/// A state of the log to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    counts: Counts,
    issues: usize,
    recoveries: usize,
    ignored: usize,
}

/// The counts before an undo, and the notes that it took back.
pub(super) struct Undone {
    pub(super) counts: Counts,
    notes: Notes,
}

impl<'a> Log<'a> {
    #[inline]
    pub(super) fn new(
        root: Root,
        tool: &'a [&'a str],
        options: &'a Options,
        input_size: usize,
        lenient: bool,
        keeps_notes: bool,
    ) -> Self {
        let size = input_size.saturating_add(HEADROOM);
        Self {
            root,
            tool,
            options,
            first_passes_left: Cell::new(if options.has_first_pass { 2 } else { 0 }),
            counts: Cell::default(),
            decoded_backslashes: Cell::default(),
            trials_nest: Cell::new(false),
            retrials: Cell::new(0),
            is_first_pass: false,
            lenient,
            keeps_notes,
            issues: RefCell::default(),
            notes: RefCell::default(),

            rereads: Cell::new(size.saturating_mul(REREADS)),
            decoded_room: Cell::new(size.saturating_mul(DECODED_COPIES)),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.issues.borrow().len() < MAX_ISSUES
    }

    /// Counts an issue, and keeps it if it was built.
    pub(super) fn issue(&self, issue: Option<Issue>) {
        self.count(|counts| &mut counts.issues);
        self.issues.borrow_mut().extend(issue);
    }

    /// Replaces the hint of the issue that was found last, if it was kept.
    pub(super) fn amend_hint(&self, hint: Hint) {
        if let Some(issue) = self
            .issues
            .borrow_mut()
            .get_mut(self.counts.get().issues.wrapping_sub(1))
        {
            issue.set_hint(hint);
        }
    }

    /// Adds one to a count.
    pub(super) fn count(&self, which: fn(&mut Counts) -> &mut usize) {
        let mut counts = self.counts.get();
        *which(&mut counts) += 1;
        self.counts.set(counts);
    }

    pub(super) fn recovery(&self, recovery: impl FnOnce() -> Recovery) {
        self.note(&mut self.notes.borrow_mut().recoveries, recovery);
    }

    pub(super) fn ignored(&self, path: impl FnOnce() -> Path) {
        self.note(&mut self.notes.borrow_mut().ignored, path);
    }

    fn note<T>(&self, notes: &mut Vec<T>, note: impl FnOnce() -> T) {
        if self.keeps_notes && notes.len() < MAX_NOTES {
            notes.push(note());
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        let notes = self.notes.borrow();
        Checkpoint {
            counts: self.counts.get(),
            issues: self.issues.borrow().len(),
            recoveries: notes.recoveries.len(),
            ignored: notes.ignored.len(),
        }
    }

    /// Whether there was no issue, recovery or unknown key.
    pub(super) fn is_clean_since(&self, checkpoint: Checkpoint) -> bool {
        self.counts.get() == checkpoint.counts
    }

    pub(super) fn undo(&self, checkpoint: Checkpoint) -> Undone {
        self.issues.borrow_mut().truncate(checkpoint.issues);
        let mut notes = self.notes.borrow_mut();
        Undone {
            counts: self.counts.replace(checkpoint.counts),
            notes: Notes {
                recoveries: notes.recoveries.split_off(checkpoint.recoveries),
                ignored: notes.ignored.split_off(checkpoint.ignored),
            },
        }
    }

    /// Logs again what was undone, at the same checkpoint. Its issues are only counted.
    pub(super) fn redo(&self, mut undone: Undone) {
        self.counts.set(undone.counts);
        let mut notes = self.notes.borrow_mut();
        notes.recoveries.append(&mut undone.notes.recoveries);
        notes.ignored.append(&mut undone.notes.ignored);
    }

    /// Pays for reading `bytes` again.
    pub(super) fn spend(&self, bytes: usize) -> Scan<()> {
        take(&self.rereads, bytes)
    }

    /// Runs `read` while a decoded string of `bytes` is held in memory.
    pub(super) fn holding<T>(&self, bytes: usize, read: impl FnOnce() -> T) -> Scan<T> {
        take(&self.decoded_room, bytes)?;
        let result = read();
        self.decoded_room.set(self.decoded_room.get() + bytes);
        Ok(result)
    }

    pub(super) fn take_notes(&self) -> Notes {
        self.notes.take()
    }

    pub(super) fn take_error(&self) -> Error {
        let issues = self.issues.take();
        debug_assert!(!issues.is_empty(), "a reading failed without an issue");
        let omitted = self.counts.get().issues - issues.len();
        Error::new(issues, omitted)
    }
}

fn take(budget: &Cell<usize>, amount: usize) -> Scan<()> {
    budget.set(budget.get().checked_sub(amount).ok_or(Fault::TooComplex)?);
    Ok(())
}
