//! Each kind of value, from either source.

use serde_json::{Map, Value};

use super::source::{END, GIVE_UP, Source};
use crate::json::Kind;
use crate::shape::{Annotated, Enum, Field, Rules, Shape};
use crate::support::names::Names;

/// The loop over the members of a struct of at most 64 fields.
pub struct Object<S: Source> {
    members: S::Members,
    /// The fields of the struct.
    pub fields: &'static [Field],
    /// A bit for each field that was given.
    seen: u64,
    /// The field after the last one given, or `END`.
    likely: usize,
}

impl<S: Source> Object<S> {
    /// Opens the object for a struct of this shape.
    #[inline]
    pub fn open(source: &mut S, shape: &'static Shape) -> Option<Self> {
        // Without the loop in `record`, the compiler sees a struct's names as constants.
        let record = match shape {
            Shape::Annotated(Annotated {
                inner: Shape::Record(record),
                ..
            }) => record,
            _ => shape.record(),
        };
        Some(Self {
            members: source.open_object()?,
            fields: record.fields,
            seen: 0,
            likely: 0,
        })
    }

    /// The number of the field whose value comes next. It is none of theirs at the end, or at a mistake.
    #[inline(always)]
    pub fn next(&mut self, source: &mut S) -> usize {
        let index = source.next_field(&mut self.members, self.fields, self.likely);
        // It is `END` or `GIVE_UP`.
        if index >= u64::BITS as usize {
            self.likely = index;
            return index;
        }
        let is_repeated = self.seen >> index & 1 == 1;
        self.seen |= 1 << index;
        self.likely = index + 1;
        if is_repeated { GIVE_UP } else { index }
    }

    /// Whether the loop stopped at the object's end.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.likely == END
    }
}

/// Takes `null` for a field with a default, if its type has no reading of `null`.
#[inline]
pub fn is_left_out(source: &mut impl Source, field: &Field) -> bool {
    source.peek() == Some(Kind::Null) && !field.shape.takes_null() && source.take_null()
}

/// Runs `read` on the shape inside an annotated one, under the rules of both.
#[inline]
pub fn annotated<T>(
    shape: &'static Shape,
    outer: Option<&Rules>,
    read: impl FnOnce(&'static Shape, Option<&Rules>) -> Option<T>,
) -> Option<T> {
    let Shape::Annotated(annotated) = shape else {
        return read(shape, outer);
    };
    let both = annotated
        .rules
        .zip(outer)
        .map(|(own, outer)| own.and(outer));
    read(annotated.inner, both.as_ref().or(annotated.rules).or(outer))
}

/// Finds the variant by its exact name, and runs `read` with its number and the shape of what it holds.
#[inline]
pub fn enumeration<S: Source, T>(
    source: &mut S,
    shape: &'static Shape,
    read: impl FnOnce(usize, &'static Shape, &mut S) -> Option<T>,
) -> Option<T> {
    let Shape::Enum(of) = shape.without_attributes() else {
        return None;
    };
    let (index, members) = open_variant(source, of)?;
    let value = read(index, of.variants[index].shape(), source)?;
    // `{"Go": …}` has to end after its one member.
    members
        .is_none_or(|mut members| source.next_key(&mut members) == Some(None))
        .then_some(value)
}

/// The variant, and the object that has its name as a key if there is one.
fn open_variant<S: Source>(source: &mut S, of: &Enum) -> Option<(usize, Option<S::Members>)> {
    let holds = |index: usize| of.variants[index].payload.map(Shape::without_attributes);
    if let Some(tag) = of.tag {
        // `{"op": "go", "to": 1}`
        let index = of.variants.find(source.tag(tag)?)?;
        matches!(holds(index), Some(Shape::Record(_))).then_some((index, None))
    } else if source.peek()? == Kind::String {
        // `"Stop"`
        let index = of.variants.find(source.string()?)?;
        holds(index).is_none().then_some((index, None))
    } else {
        // `{"Go": 1}`
        let mut members = source.open_object()?;
        let index = of.variants.find(source.next_key(&mut members)??)?;
        holds(index).is_some().then_some((index, Some(members)))
    }
}

#[inline(always)]
pub(crate) fn integer<T: TryFrom<i128>>(
    source: &mut impl Source,
    rules: Option<&Rules>,
) -> Option<T> {
    let integer = source.integer()?;
    T::try_from(integer)
        .ok()
        .filter(|_| rules.is_none_or(|rules| rules.admits(integer)))
}

/// A finite float that is within the bounds.
#[inline]
pub(crate) fn float(source: &mut impl Source, rules: Option<&Rules>) -> Option<f64> {
    let float = source.float().filter(|float| float.is_finite())?;
    rules
        .is_none_or(|rules| rules.float_limits(f64::MAX).contains(&float))
        .then_some(float)
}

#[inline(always)]
pub(crate) fn text<'s>(source: &'s mut impl Source, rules: Option<&Rules>) -> Option<&'s str> {
    source
        .string()
        .filter(|text| rules.is_none_or(|rules| rules.admits_text(text)))
}

#[inline(always)]
pub(crate) fn owned_text(source: &mut impl Source, rules: Option<&Rules>) -> Option<String> {
    source
        .owned_string()
        .filter(|text| rules.is_none_or(|rules| rules.admits_text(text)))
}

/// Takes `null` for an `Option`, and says whether that came.
#[inline(always)]
pub(crate) fn takes_none(source: &mut impl Source, rules: Option<&Rules>) -> Option<bool> {
    // Under `none_if` or `empty_as_none` a string may be `None`, which is a recovery.
    if rules.is_some_and(Rules::may_spell_none) && source.peek()? == Kind::String {
        return None;
    }
    Some(source.take_null())
}

/// Runs `read` on each item of an open array.
#[inline]
pub(crate) fn items<S: Source>(
    source: &mut S,
    mut items: S::Items,
    mut read: impl FnMut(&mut S) -> Option<()>,
) -> Option<()> {
    while source.next_item(&mut items)? {
        read(source)?;
    }
    Some(())
}

/// Runs `read` with the index of each item of an array of exactly `len`.
#[inline]
pub(crate) fn fixed<S: Source>(
    source: &mut S,
    rules: Option<&Rules>,
    len: usize,
    mut read: impl FnMut(usize, &mut S) -> Option<()>,
) -> Option<()> {
    if rules.is_some_and(|rules| rules.for_items().is_some()) {
        return None;
    }
    let (mut items, _) = source.open_array()?;
    for index in 0..len {
        source.next_item(&mut items)?.then_some(())?;
        read(index, source)?;
    }
    (!source.next_item(&mut items)?).then_some(())
}

pub(crate) fn free_form(source: &mut impl Source) -> Option<Value> {
    match source.peek()? {
        Kind::Null => source.take_null().then_some(Value::Null),
        Kind::Boolean => source.boolean().map(Value::Bool),
        Kind::Integer | Kind::Number => source.number().map(Value::Number),
        Kind::String => source.owned_string().map(Value::String),
        Kind::Array => {
            let (open, len) = source.open_array()?;
            let mut values = Vec::with_capacity(len);
            items(source, open, |source| {
                free_form(source).map(|value| values.push(value))
            })?;
            Some(Value::Array(values))
        }
        Kind::Object => {
            let mut members = source.open_object()?;
            let mut values = Map::new();
            while let Some(key) = source.next_key(&mut members)? {
                if values.insert(key.to_owned(), free_form(source)?).is_some() {
                    return None;
                }
            }
            Some(Value::Object(values))
        }
    }
}
