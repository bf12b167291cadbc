//! Turns the checked model into code. Nothing here can fail.
//!
//! The code only names fields and passes arguments; behaviour lives in the runtime.

/// `quote!` with hygienic locals, so that `__at` in one template is `__at` in all, and never a user's.
macro_rules! code {
    ($($token:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($token)*)
    };
}

mod assertions;
mod bounds;
mod defaults;
mod emitter;
mod extras;
mod first_pass;
mod params;
mod read;
mod record;
mod rules;
mod shape;
mod tool_set;

pub(crate) use params::{params, params_stub};
pub(crate) use tool_set::{tool_set, tool_set_stub};
