//! Regular expressions as JSON Schema has them: ECMA-262 with the `u` flag.

#[cfg(feature = "pattern")]
mod compile;
mod ecma;
mod escape;
mod portable;

#[cfg(feature = "pattern")]
pub use compile::LazyRegex;
#[cfg(feature = "pattern")]
pub(crate) use compile::PatternBudget;
pub(crate) use ecma::Ecma;
pub(crate) use portable::portable;
