//! Numbers as `f32`, rounded once.

use super::Number;

impl Number<'_> {
    /// The nearest `f32`, which is not always the one nearest to the nearest `f64`.
    pub(crate) fn to_single(self) -> f32 {
        let parse = |text: &str| text.parse().unwrap_or(f32::INFINITY);
        match self {
            Self::Small(value) => value as f32,
            Self::Written(text) => parse(text),
            Self::Stored(number) => match number.as_f64() {
                Some(float) if !rounds_twice(float) => float as f32,
                _ => parse(&number.to_string()),
            },
        }
    }
}

/// The `f32` for the shortest digits that give this `f64`.
pub(crate) fn narrow(float: f64) -> f32 {
    if rounds_twice(float) { format!("{float:e}").parse().unwrap_or(f32::INFINITY) } else { float as f32 }
}

/// Whether the float may lie exactly between two `f32`, so that only the digits which it came from can decide.
pub(crate) fn rounds_twice(float: f64) -> bool {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let is_subnormal = float != 0.0 && float.abs() < f32::MIN_POSITIVE.into();
    is_subnormal || float.to_bits().trailing_zeros() == DROPPED_BITS - 1
}
