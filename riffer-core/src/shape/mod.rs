//! What a type looks like in JSON, as constant data. The reader and the schema both work from it.

mod checks;
mod extras;
mod queries;
mod record;
pub(crate) mod repeats;
mod root_facts;
mod rules;
mod signature;
mod types;
mod variant;

pub use extras::{DefaultValue, Keyword};
pub(crate) use record::Side;
pub(crate) use root_facts::RootFacts;
pub use rules::{Bound, IntegerRange, Pattern, Rules};
pub use types::{
    Annotated, Enum, Extras, Field, Flattened, Foreign, Record, SchemaOverride, Shape,
    UnknownFields, Variant,
};
