//! Enums whose variant is named in the input: as the value, as its only key, or by a tag among its keys.

use super::decode::{read_container_or, read_stringified};
use super::scope::Role;
use super::untagged::{Candidates, read_untagged};
use super::{Context, Fill, Outcome, Stop, carry_on, read_str};
use crate::error::{Allowed, Hint, Problem, Relation, Unit};
use crate::json::{Cursor, JsonSource, Kind, Scan};
use crate::parsed::RecoveryKind;
use crate::shape::{Enum, Shape, Variant};
use crate::support::names::{Names, both_mix_cases, case_matters, loosely_equal, near_miss};

/// Builds the variant with this number, reading its payload of this shape if it has one.
type ReadVariant<'a, T> =
    dyn Fn(usize, &'static Shape, &mut JsonSource<'_>, &Context<'_>) -> Outcome<T> + 'a;

/// Reads an enum in whichever representation its shape has.
#[inline]
pub fn read_enum<T>(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    shape: &'static Shape,
    read: &ReadVariant<'_, T>,
) -> Outcome<T> {
    let of = match shape.without_attributes() {
        Shape::Enum(of) => *of,
        Shape::Untagged(variants) => {
            let read = &|index: usize, source: &mut JsonSource<'_>, at: &Context<'_>| {
                read(index, variants[index].shape(), source, at)
            };
            let kinds = &|| shape.kinds();
            return read_untagged(
                source,
                at,
                &Candidates {
                    count: variants.len(),
                    kinds,
                    read,
                },
            );
        }
        _ => return Err(Stop::Invalid),
    };
    if of.tag.is_none()
        && let Some(index) = take_unit_variant(source, of)?
    {
        return read(index, &Shape::Null, source, at);
    }
    let mut value = None;
    let mut store = |index: usize, source: &mut JsonSource<'_>, at: &Context<'_>| {
        super::fill(
            &mut value,
            read(index, of.variants[index].shape(), source, at),
        )
    };
    match of.tag {
        Some(tag) => read_tagged(source, at, of, tag, &mut store)?,
        None => read_external(source, at, of, &mut store)?,
    }
    value.ok_or(Stop::Invalid)
}

/// Takes the value that comes next if it is the exact name of a unit variant.
fn take_unit_variant(source: &mut JsonSource<'_>, of: &Enum) -> Scan<Option<usize>> {
    let start = source.mark();
    let index = if source.next_is(Kind::String)? {
        of.variants.find(source.string()?)
    } else {
        None
    };
    let index = index.filter(|&index| of.variants[index].payload.is_none());
    if index.is_none() {
        source.rewind(start);
    }
    Ok(index)
}

fn read_external(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    of: &'static Enum,
    store: &mut super::Fill<'_>,
) -> Outcome<()> {
    let found = source.peek()?;
    let kinds = of.kinds();
    if kinds.contains(&Kind::Object) {
        let mut read =
            |source: &mut JsonSource<'_>, at: &Context<'_>| read_keyed(source, at, of, store);
        if found == Kind::Object {
            return read(source, at);
        }
        // `"{\"Set\": 5}"` is recovered, unless an `other` variant takes that string as it stands.
        if of.other.is_none() && read_stringified(source, at, Kind::Object, &mut read)?.is_some() {
            return Ok(());
        }
    }
    if found != Kind::String || !kinds.contains(&Kind::String) {
        return Err(at.wrong_type(source, kinds));
    }
    let index = choose_variant(source.string()?, at, of)?;
    match of.variants[index].payload {
        None => store(index, source, at),
        // `"Set"` names a variant that needs data, as in `{"Set": 5}`.
        Some(_) => Err(at.report_with(Some(Hint::VariantAsKey), || Problem::Type {
            expected: vec![Kind::Object],
            found,
        })),
    }
}

/// Reads `{"Variant": payload}`.
fn read_keyed(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    of: &'static Enum,
    store: &mut super::Fill<'_>,
) -> Outcome<()> {
    at.check_depth()?;
    let checkpoint = at.log.checkpoint();
    let mut members = source.open_object();
    if !source.next_member(&mut members)? {
        return Err(at.report(|| {
            Problem::Variant(Allowed::names(&of.variants.names().collect::<Vec<_>>(), ""))
        }));
    }
    let outcome = match choose_variant(source.key()?, at, of) {
        Ok(index) => read_payload(source, &at.key(of.variants[index].name), of, index, store),
        Err(stop) => at.key("").skip(source).map_err(Stop::from).and(Err(stop)),
    };
    carry_on(outcome)?;
    let mut found = 1;
    while source.next_member(&mut members)? {
        source.key()?;
        at.key("").skip(source)?;
        found += 1;
    }
    if found > 1 {
        // `{"Set": 5, "Clear": null}` may mean either, so what was found in the first is taken back.
        at.log.undo(checkpoint);
        let problem = Problem::Length {
            relation: Relation::Exactly,
            limit: 1,
            unit: Unit::Key,
            found,
        };
        return Err(at.report_with(Some(Hint::VariantAsKey), || problem));
    }
    outcome
}

fn read_payload(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    of: &Enum,
    index: usize,
    store: &mut super::Fill<'_>,
) -> Outcome<()> {
    if of.variants[index].payload.is_none() {
        super::read_null(source, at)?;
    }
    store(index, source, at)?;
    at.note_repairs(source);
    Ok(())
}

/// The variant that `written` stands for. With an `other` variant every name is valid, so none is recovered.
pub(super) fn choose_variant(written: &str, at: &Context<'_>, of: &Enum) -> Outcome<usize> {
    if let Some(index) = of.variants.find(written).or(of.other) {
        return Ok(index);
    }
    recover_name(written, at, of.variants).map_err(|hint| {
        let holds_object = written.starts_with('{') && of.kinds().contains(&Kind::Object);
        let hint = hint.or(holds_object.then_some(Hint::Unquote(Kind::Object)));
        at.report_with(hint, || {
            Problem::Variant(Allowed::names(
                &of.variants.names().collect::<Vec<_>>(),
                written,
            ))
        })
    })
}

/// The name that is written in quotes, in white space or in another case, if the level allows that. Otherwise the hint.
#[cold]
pub(crate) fn recover_name(
    written: &str,
    at: &Context<'_>,
    names: &(impl Names + ?Sized),
) -> Result<usize, Option<Hint>> {
    // `"\"APPEND\""` takes two recoveries: its quotes and its case.
    let unquoted = unquote(written);
    let name = unquoted.as_deref().unwrap_or(written);
    let exact = names.find(name);
    let name = name.trim();
    // `APPEND` is `append`, but `1M` is not `1m`, and `MBps` is not `Mbps`.
    let keeps_meaning = |&index: &usize| {
        names.is_called(index, |own| {
            loosely_equal(name, own) && !case_matters(name, own) && !both_mix_cases(name, own)
        })
    };
    let loose = || {
        names
            .find(name)
            .or_else(|| names.find_loosely(name, |_| true).filter(keeps_meaning))
    };
    let Some(index) = exact.or_else(loose) else {
        return Err((name == "null").then_some(Hint::QuotedNull));
    };
    let was_quoted = unquoted.is_some();
    let was_miscased = exact.is_none();
    if (was_quoted && !at.allows(RecoveryKind::StringifiedScalar))
        || (was_miscased && !at.allows(RecoveryKind::VariantCase))
    {
        return Err(Some(if was_quoted {
            Hint::Unquote(Kind::String)
        } else {
            Hint::ExactName
        }));
    }
    if was_quoted {
        at.recovered(RecoveryKind::StringifiedScalar);
    }
    if was_miscased {
        at.recovered(RecoveryKind::VariantCase);
    }
    Ok(index)
}

/// The content of the JSON string that is all of `text`.
fn unquote(text: &str) -> Option<String> {
    let mut cursor = Cursor::new(text.trim(), 0);
    let content = if cursor.peek() == Ok(Kind::String) {
        cursor.string().ok()?.to_owned()
    } else {
        return None;
    };
    cursor.end().ok().map(|()| content)
}

/// Looks ahead for the tag, then goes back and lets the variant read the whole object.
pub(super) fn read_tagged(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    of: &'static Enum,
    tag: &'static str,
    store: &mut Fill<'_>,
) -> Outcome<()> {
    read_container_or(
        source,
        at,
        Kind::Object,
        || Hint::fields(&[tag]),
        |source, at| {
            let choose = |source: &mut JsonSource<'_>, at: &Context<'_>| {
                choose_variant(read_str(source, at)?, at, of)
            };
            let is_field = |key: &str| Variant::any_key(of.variants, &|name| name == key);
            let (index, miscased) = find_tagged(source, at, tag, &is_field, &choose)?;
            at.within(
                Role::Tag {
                    name: tag,
                    miscased,
                },
                |at| store(index, source, at),
            )
        },
    )
}

/// Reads a tag's value, and gives the number of its variant.
type Choose<'a> = dyn Fn(&mut JsonSource<'_>, &Context<'_>) -> Outcome<usize> + 'a;

/// Gives the variant of the object that comes next, and whether the tag's key was only loosely equal. The object is
/// left unread, unless it has no variant.
pub(crate) fn find_tagged(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    tag: &str,
    is_field: &dyn Fn(&str) -> bool,
    choose: &Choose<'_>,
) -> Outcome<(usize, bool)> {
    at.check_depth()?;
    let start = source.mark();
    let chosen = carry_on(read_tag(source, at, tag, is_field, choose))?;
    at.spend(source.since(start))?;
    source.rewind(start);
    // Without a variant nobody reads the object, so it is skipped here.
    chosen.ok_or_else(|| at.skip(source).map_or_else(Stop::from, |()| Stop::Invalid))
}

fn read_tag(
    source: &mut JsonSource<'_>,
    at: &Context<'_>,
    tag: &str,
    is_field: &dyn Fn(&str) -> bool,
    choose: &Choose<'_>,
) -> Outcome<(usize, bool)> {
    let at_tag = at.key(tag);
    let choose = |source: &mut JsonSource<'_>| choose(source, &at_tag);
    let object = source.mark();
    let mut members = source.open_object();
    while source.next_member(&mut members)? {
        if source.key()? == tag {
            return Ok((choose(source)?, false));
        }
        at_tag.skip(source)?;
    }
    // There is no exact tag. For the tag `action`, `Action` is loosely equal and can be recovered. `actoin` is only
    // near, and is reported.
    source.rewind(object);
    let mut members = source.open_object();
    let mut loose = None;
    let mut near = None;
    while source.next_member(&mut members)? {
        let start = source.mark();
        let key = source.key()?;
        if near_miss(key, tag) && !is_field(key) {
            near = near.or(Some(start));
            loose = loose.or(loosely_equal(key, tag).then_some(start));
        }
        at_tag.skip(source)?;
    }
    let end = source.mark();
    let outcome = match (loose, near) {
        (Some(start), _) if at.allows(RecoveryKind::KeyCase) => {
            source.rewind(start);
            source.key()?;
            at_tag.recovered(RecoveryKind::KeyCase);
            choose(source).map(|index| (index, true))
        }
        _ => {
            if let Some(start) = near {
                source.rewind(start);
                at.key(source.key()?)
                    .report(|| Problem::NearMiss(tag.into()));
            }
            Err(at_tag.report(|| Problem::Missing))
        }
    };
    // The caller pays for everything up to here.
    source.rewind(end);
    outcome
}
