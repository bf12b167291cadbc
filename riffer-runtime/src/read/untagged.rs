//! Enums whose variant is the first that fits.

use super::log::Undone;
use super::scope::Scope;
use super::{Context, Outcome, Stop, carry_on};
use crate::json::{Mark, Source};
use crate::shape::{Shape, Variant};

/// Builds the variant with this number, reading its payload of this shape if it has one.
pub(super) type ReadVariant<'a, T> = dyn Fn(usize, &'static Shape, &mut Source<'_>, &Context<'_>) -> Outcome<T> + 'a;

/// A byte costs about this much more to read than to skip.
const TRIAL_COST: usize = 2;
/// What going back costs even over a tiny value, in bytes.
const TRIAL_OVERHEAD: usize = 8;

/// A variant that has the right JSON type but did not fit as the input stands.
struct RunnerUp<'s, T> {
    /// The less the better: failed, keys of other variants skipped, issues.
    rank: (bool, usize, usize),
    index: usize,
    value: Option<T>,
    logged: Undone,
    end: Mark<'s>,
}

/// Tries each variant once. One that needed no recovery would have fitted without any, so it wins at once;
/// one that did is kept in case no later variant does better.
pub(super) fn read_untagged<T>(
    source: &mut Source<'_>,
    at: &Context<'_>,
    variants: &'static [Variant],
    read: &ReadVariant<'_, T>,
) -> Outcome<T> {
    let (start, checkpoint) = (source.mark(), at.log.checkpoint());
    let mut best: Option<RunnerUp<'_, T>> = None;
    let mut paid = 0;
    for (index, variant) in variants.iter().enumerate() {
        let trial = Scope::trial(at, variants);
        let value = carry_on(read(index, variant.shape(), source, &Context { muted: true, ..at.within(&trial) }))?;
        if !at.log.recovered_since(checkpoint)
            && let Some(value) = value
        {
            return Ok(value);
        }
        // Only the longest trial is paid for, so that a wide enum costs no more budget than a narrow one.
        let cost = TRIAL_COST * (source.since(start) + TRIAL_OVERHEAD);
        at.log.spend(cost.saturating_sub(paid))?;
        paid = paid.max(cost);

        let logged = at.log.undo(checkpoint);
        let rank = (value.is_none(), trial.as_trial().map_or(0, |trial| trial.skipped.get()), logged.found);
        if !trial.found_wrong_type() && best.as_ref().is_none_or(|best| rank < best.rank) {
            best = Some(RunnerUp { rank, index, value, logged, end: source.mark() });
        }
        source.rewind(start);
    }
    match best {
        None => Err(wrong_type(source, at, variants)),
        Some(RunnerUp { value: None, index, .. }) if at.keeps_issues() => {
            read(index, variants[index].shape(), source, &at.within(&Scope::trial(at, variants)))
        }
        Some(RunnerUp { value, logged, end, .. }) => {
            at.log.redo(logged);
            source.rewind(end);
            value.ok_or(Stop::Invalid)
        }
    }
}

fn wrong_type(source: &mut Source<'_>, at: &Context<'_>, variants: &'static [Variant]) -> Stop {
    let mut expected = Vec::new();
    if at.keeps_issues() {
        Shape::Untagged(variants).list_kinds(&mut expected);
    }
    at.wrong_type(source, &expected)
}
