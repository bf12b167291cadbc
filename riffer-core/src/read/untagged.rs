//! Values that can be read in several ways, with nothing to name the one that was meant.
//!
//! For `enum Keys { Ids(Vec<u32>), Names(Vec<String>) }`:
//!
//! | Input | `Ids` | `Names` | Result |
//! |---|---|---|---|
//! | `[1]` | fits | not tried | `Ids` |
//! | `"[\"1\"]"` | fits with two recoveries | fits with one | `Names` |
//! | `[1, 2, {}]` | one issue | three issues | the issue of `Ids` |
//! | `true` | wrong type | wrong type | `expected array, got boolean` |

use std::cell::Cell;

use super::context::Mode;
use super::log::Undone;
use super::scope::Role;
use super::text::quoted_array;
use super::{Context, Outcome, Stop, carry_on};
use crate::error::Problem;
use crate::json::{Cursor, JsonSource, Kind, Mark};
use crate::support::bits::Bits;

/// What going back costs even over a tiny value, in bytes.
const TRIAL_OVERHEAD: usize = 16;

/// The ways to read one value.
pub(crate) struct Candidates<'a, T> {
    pub(crate) count: usize,
    /// The JSON types that they expect between them.
    pub(crate) kinds: &'a dyn Fn() -> Vec<Kind>,
    pub(crate) read: &'a ReadCandidate<'a, T>,
}

type ReadCandidate<'a, T> = dyn Fn(usize, &mut JsonSource<'_>, &Context<'_>) -> Outcome<T> + 'a;

/// A candidate that fits, but only by skipping keys or with recoveries.
struct RunnerUp<'s, T> {
    value: T,
    logged: Undone,
    end: Mark<'s>,
}

/// The first candidate that fits as the input stands, else the one that skips the fewest keys, and then needs the
/// fewest recoveries.
pub(crate) fn read_untagged<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    candidates: &Candidates<'_, T>,
) -> Outcome<T> {
    let start = source.mark();
    let checkpoint = at.log.checkpoint();
    let mut best: Option<RunnerUp<'_, T>> = None;
    let mut right_type = Bits::default();
    let mut paid = 0;
    for index in 0..candidates.count {
        let wrong_type = Cell::new(false);
        let retrials = at.log.retrials.get();
        let value = match candidates.attempt(index, source, at, Mode::Trial, &wrong_type) {
            Ok(value) if at.log.is_clean_since(checkpoint) => {
                return candidates
                    .check_unambiguous(index, source, start, at)
                    .map(|()| value);
            }
            Ok(value) => Some(value),
            Err(Stop::Invalid | Stop::Backtrack) => None,
            Err(fatal) => return Err(fatal),
        };
        // A trial that was taken back inside this one is what makes the work exponential. See `precheck`.
        if at.log.retrials.get() > retrials {
            at.log.trials_nest.set(true);
        }
        at.log.retrials.update(|count| count + 1);
        pay(at, source.since(start), &mut paid)?;
        right_type.replace(index, !wrong_type.get());
        let logged = at.log.undo(checkpoint);
        let rank = |Undone { counts, .. }: &Undone| (counts.unknown_keys, counts.recoveries);
        if let Some(value) = value
            && best
                .as_ref()
                .is_none_or(|best| rank(&logged) < rank(&best.logged))
        {
            best = Some(RunnerUp {
                value,
                logged,
                end: source.mark(),
            });
        }
        source.rewind(start);
    }
    let Some(RunnerUp { value, logged, end }) = best else {
        return candidates.report(source, at, &right_type);
    };
    at.log.redo(logged);
    source.rewind(end);
    Ok(value)
}

/// Only the longest attempt is paid for, so that a wide enum costs no more budget than a narrow one.
fn pay(at: &Context<'_>, bytes: usize, paid: &mut usize) -> Outcome<()> {
    let more = (bytes + TRIAL_OVERHEAD).saturating_sub(*paid);
    *paid += more;
    Ok(at.spend(more)?)
}

impl<T> Candidates<'_, T> {
    fn attempt(
        &self,
        index: usize,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
        mode: Mode,
        wrong_type: &Cell<bool>,
    ) -> Outcome<T> {
        Context { mode, ..*at }.within(Role::Trial { wrong_type }, |at| {
            (self.read)(index, source, at)
        })
    }

    /// Refuses the string from `start` on, which the `chosen` candidate took, if another one takes the array in it.
    fn check_unambiguous<'s>(
        &self,
        chosen: usize,
        source: &mut JsonSource<'s>,
        start: Mark<'s>,
        at: &Context<'_>,
    ) -> Outcome<()> {
        let end = source.mark();
        source.rewind(start);
        let array = if !at.verbatim && source.peek()? == Kind::String {
            quoted_array(source.string()?)
        } else {
            None
        };
        let is_array = |text: &&str| {
            let mut cursor = Cursor::new(text, 0);
            cursor
                .skip(at.depth_left)
                .and_then(|()| cursor.end())
                .is_ok()
        };
        let mut is_ambiguous = false;
        if let Some(array) = array.filter(is_array) {
            for index in (0..self.count).filter(|&index| index != chosen) {
                let checkpoint = at.log.checkpoint();
                let inner = &mut JsonSource::Text(Cursor::new(array, 0));
                match self.attempt(index, inner, at, Mode::Trial, &Cell::new(false)) {
                    Err(fatal @ Stop::Fatal(_)) => return Err(fatal),
                    outcome => is_ambiguous |= outcome.is_ok(),
                }
                at.log.undo(checkpoint);
            }
            at.spend(array.len())?;
        }
        source.rewind(end);
        if is_ambiguous {
            Err(at.report(|| Problem::QuotedArray))
        } else {
            Ok(())
        }
    }

    /// None fits, so the issues are those of the closest one that has the right JSON type.
    #[cold]
    fn report(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
        right_type: &Bits,
    ) -> Outcome<T> {
        let possible = (0..self.count)
            .filter(|&index| right_type.contains(index))
            .collect::<Vec<_>>();
        let closest = match possible[..] {
            [] => None,
            _ if !at.keeps_issues() => {
                // No one will see this issue, so which it would be does not matter.
                carry_on::<()>(Err(at.report(|| Problem::Missing)))?;
                at.skip(source)?;
                return Err(Stop::Invalid);
            }
            [only] => Some(only),
            _ => self.closest(source, at, &possible)?,
        };
        if let Some(index) = closest {
            let start = source.mark();
            let checkpoint = at.log.checkpoint();
            let wrong_type = Cell::new(false);
            let outcome = self.attempt(index, source, at, Mode::Report, &wrong_type);
            // A trial of `"[true, 2"` ends at `true`. Only this reading finds that the string holds no whole array.
            if !wrong_type.get() {
                return outcome;
            }
            at.log.undo(checkpoint);
            source.rewind(start);
        }
        Err(at.wrong_type(
            source,
            &if at.keeps_issues() {
                (self.kinds)()
            } else {
                Vec::new()
            },
        ))
    }

    /// The first with the fewest unknown keys, and then with the fewest issues.
    fn closest(
        &self,
        source: &mut JsonSource<'_>,
        at: &Context<'_>,
        possible: &[usize],
    ) -> Outcome<Option<usize>> {
        let start = source.mark();
        let checkpoint = at.log.checkpoint();
        let mut best = None;
        let mut paid = 0;
        for &index in possible {
            let wrong_type = Cell::new(false);
            carry_on(self.attempt(index, source, at, Mode::Count, &wrong_type))?;
            pay(at, source.since(start), &mut paid)?;
            let counts = at.log.undo(checkpoint).counts;
            let rank = (counts.unknown_keys, counts.issues, index);
            if !wrong_type.get() && best.is_none_or(|best| rank < best) {
                best = Some(rank);
            }
            source.rewind(start);
        }
        Ok(best.map(|(_, _, index)| index))
    }
}
