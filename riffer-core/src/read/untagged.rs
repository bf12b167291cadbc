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

use super::context::Mode;
use super::log::Undone;
use super::scope::{Findings, Scope};
use super::{Context, Outcome, Stop, carry_on};
use crate::error::Problem;
use crate::json::{JsonSource, Kind, Mark};
use crate::shape::Variant;
use crate::support::bits::Bits;
use crate::support::vectors::CollectVec;

/// What going back costs even over a tiny value, in bytes.
const TRIAL_OVERHEAD: usize = 16;

/// The ways to read one value.
pub(crate) struct Candidates<'a, T> {
    pub(crate) count: usize,
    /// A candidate does not fit if it would skip a key that one of these declares.
    pub(crate) rivals: &'static [Variant],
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
        let findings = Findings::default();
        let retrials = at.log.retrials.get();
        let value = match candidates.attempt(index, source, at, Mode::Trial, &findings) {
            Ok(value) if at.log.is_clean_since(checkpoint) => return Ok(value),
            Ok(value) => Some(value),
            Err(Stop::Invalid | Stop::Misfit) => None,
            Err(fatal) => return Err(fatal),
        };
        // A trial that was taken back inside this one is what makes the work exponential. See `precheck`.
        if at.log.retrials.get() > retrials {
            at.log.trials_nest.set(true);
        }
        at.log.retrials.update(|count| count + 1);
        pay(at, source.since(start), &mut paid)?;
        right_type.replace(index, !findings.wrong_type.get());
        let logged = at.log.undo(checkpoint);
        let rank = |logged: &Undone| (logged.skipped, logged.recovered);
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
        findings: &Findings,
    ) -> Outcome<T> {
        (self.read)(
            index,
            source,
            &Context {
                mode,
                ..at.within(&Scope::trial(at.scope, self.rivals, findings))
            },
        )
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
            .collect_vec();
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
            let findings = Findings::default();
            let outcome = self.attempt(index, source, at, Mode::Report, &findings);
            // A trial of `"[true, 2"` ends at `true`. Only this reading finds that the string holds no whole array.
            if !findings.wrong_type.get() {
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

    /// The first with the fewest keys that only a rival declares, and then with the fewest issues.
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
            let findings = Findings::default();
            carry_on(self.attempt(index, source, at, Mode::Count, &findings))?;
            pay(at, source.since(start), &mut paid)?;
            let rank = (
                findings.rival_keys.get(),
                at.log.undo(checkpoint).found,
                index,
            );
            if !findings.wrong_type.get() && best.is_none_or(|best| rank < best) {
                best = Some(rank);
            }
            source.rewind(start);
        }
        Ok(best.map(|(_, _, index)| index))
    }
}
