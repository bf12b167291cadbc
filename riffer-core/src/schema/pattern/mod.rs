//! Regular expressions as JSON Schema has them: ECMA-262 with the `u` flag.

#[cfg(feature = "pattern")]
mod alphabet;
#[cfg(feature = "pattern")]
mod compile;
#[cfg(not(feature = "pattern"))]
mod disabled;
mod ecma;
#[cfg(feature = "pattern")]
mod flavor;
mod portable;

#[cfg(feature = "pattern")]
pub use compile::LazyRegex;
#[cfg(feature = "pattern")]
pub(crate) use compile::{Matcher, Matchers};
#[cfg(not(feature = "pattern"))]
pub use disabled::LazyRegex;
#[cfg(not(feature = "pattern"))]
pub(crate) use disabled::{Matcher, Matchers};
pub(crate) use ecma::Ecma;
pub(crate) use portable::portable;
