//! The attributes of a type, and the user's own checks.

use super::{Context, Outcome, Stop};
use crate::error::{Invalid, Issue, Problem};
use crate::json::JsonSource;
use crate::shape::Shape;
use crate::support::names::{Names, loosely_equal};

/// Runs `read` under the level and rules of an annotated shape, and gives it the shape inside.
#[inline]
pub fn read_annotated<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    shape: &'static Shape,
    read: impl FnOnce(&'static Shape, &mut JsonSource<'_>, &Context<'_>) -> Outcome<T>,
) -> Outcome<T> {
    let Shape::Annotated(annotated) = shape else {
        return read(shape, source, at);
    };
    // A field with `max = 5`, of a type with `min = 2`, takes 2 to 5.
    let both = annotated
        .rules
        .zip(at.rules)
        .map(|(own, outer)| own.and(outer));
    let rules = both.as_ref().or(annotated.rules).or(at.rules);
    let unknown_keys = annotated.unknown_keys.or(at.unknown_keys);
    let verbatim = annotated.verbatim || at.verbatim;
    read(
        annotated.inner,
        source,
        &Context {
            rules,
            unknown_keys,
            verbatim,
            ..at.with_level(annotated.level)
        },
    )
}

/// Runs a `check` on a value of this shape, if the value has passed so far.
pub fn check<T, E>(
    at: &Context<'_>,
    shape: &Shape,
    outcome: Outcome<T>,
    check: impl FnOnce(&T) -> Result<(), E>,
    explain: impl FnOnce(E) -> Invalid,
) -> Outcome<T> {
    convert(
        at,
        shape,
        outcome,
        |value| check(&value).map(|()| value),
        explain,
    )
}

/// Runs a `try_from` likewise.
pub fn convert<T, U, E>(
    at: &Context<'_>,
    shape: &Shape,
    outcome: Outcome<T>,
    convert: impl FnOnce(T) -> Result<U, E>,
    explain: impl FnOnce(E) -> Invalid,
) -> Outcome<U> {
    convert(outcome?).map_err(|error| refuse(at, shape, explain(error)))
}

/// Reports a struct that cannot be built, since a field that is hidden from the model has no value of its own.
pub fn lacks_default(at: &Context<'_>) -> Stop {
    at.report(|| {
        Problem::Custom(
            "cannot be read, since a field that the schema leaves out has no default".into(),
        )
    })
}

#[cold]
fn refuse(at: &Context<'_>, shape: &Shape, Invalid { path, message }: Invalid) -> Stop {
    let written = path.unwrap_or_default();
    // A check that names `page_size` is reported at `pageSize`, if that is what the model calls the field.
    let record = shape.present().record();
    let find = |name: &str| {
        let loosely = || {
            record
                .iter()
                .position(|known| loosely_equal(name, known.name))
        };
        let index = record.find(name).or_else(loosely)?;
        Some(at.key(record.field(index).0.name).path())
    };
    let (first, rest) = written.split_at(written.find(['.', '[']).unwrap_or(written.len()));
    let path = find(&written)
        .or_else(|| Some(find(first)?.join_written(rest)))
        .unwrap_or_else(|| at.path().join_written(&written));
    at.log_issue(Some(Issue::new(path, Problem::Custom(message), None)))
}
