//! The `&'static Rules` for a value's constraints.

use proc_macro2::{Literal, TokenStream};
use quote::quote_spanned;
use syn::Expr;
use syn::spanned::Spanned;

use super::emitter::{Emitter, pointing_at};
use crate::constraints::{Constraints, Given, Pattern};
use crate::tokens::number;

impl Emitter<'_> {
    /// `None` if there are no constraints.
    pub(super) fn rules(&self, constraints: &Constraints) -> Option<TokenStream> {
        let private = &self.private;
        let Constraints {
            min,
            max,
            min_len,
            max_len,
            ..
        } = constraints;
        let [min, max, min_len, max_len] = [min, max, min_len, max_len]
            .map(|limit| limit.iter().filter_map(|limit| self.lazy_bound(limit)));
        let patterns: Vec<_> = constraints
            .patterns
            .iter()
            .filter_map(|pattern| self.pattern(pattern))
            .collect();
        let patterns = (!patterns.is_empty()).then(|| code!(patterns: &[#(#patterns),*],));
        let format = constraints.format.iter().map(|format| &format.value);
        let items = constraints
            .items
            .iter()
            .filter_map(|items| self.rules(items));
        let required = constraints.required.then(|| code!(required: true,));
        let one_or_many = constraints.one_or_many.map(|_| code!(one_or_many: true,));
        let empty_as_none = constraints
            .empty_as_none
            .map(|_| code!(empty_as_none: true,));
        let none_if = constraints
            .none_if
            .iter()
            .map(|Given { value, .. }| code!(&[#(#value),*]));
        let members = code! {
            #patterns #required #one_or_many #empty_as_none
            #(min: #private::Some(|| #min),)*
            #(max: #private::Some(|| #max),)*
            #(min_len: #private::Some(|| #min_len),)*
            #(max_len: #private::Some(|| #max_len),)*
            #(format: #private::Some(#format),)*
            #(items: #private::Some(#items),)*
            #(none_if: #private::Some(#none_if),)*
        };
        (!members.is_empty()).then(|| code!(&#private::Rules { #members ..#private::Rules::NONE }))
    }

    /// An `Option<Bound>`. Another crate's expression may be of any type.
    fn lazy_bound(&self, Given { value, own }: &Given<Expr>) -> Option<TokenStream> {
        let private = &self.private;
        if own.is_some() || number(value).is_some() {
            let bound = self.bound(value);
            return Some(code!(#private::Some(#bound)));
        }
        (self.advertises && self.can_evaluate(value))
            .then(|| code!(#private::ValueProbe(&(#value)).bound()))
    }

    /// A literal is spelled out in both types, because a bare one would be taken for an `i32` before the cast.
    pub(super) fn bound(&self, expr: &Expr) -> TokenStream {
        let private = &self.private;
        let digits = number(expr).unwrap_or_default();
        match digits.parse::<f64>() {
            // `max = 5` gives `Bound::new(5i128, 5f64)`. `max = LIMIT` is cast to both below.
            Ok(float) if float.is_finite() => {
                let integer = digits.parse().unwrap_or(float as i128);
                let float = Literal::f64_suffixed(float);
                code!(#private::Bound::new(#integer, #float))
            }
            _ => quote_spanned! { pointing_at(expr.span())=>
                #private::Bound::new((#expr) as #private::i128, (#expr) as #private::f64)
            },
        }
    }

    fn pattern(&self, Given { value, own }: &Given<Pattern>) -> Option<TokenStream> {
        let private = &self.private;
        let (Pattern::Regex(source) | Pattern::Contains(source)) = value;
        let printed = code!({ use #private::ToString as _; (#source).to_string() });
        // Another crate's pattern may need more than the `regex` crate has. riffer's own never passes unchecked.
        let otherwise = self.option(own.map(|_| false));
        let members = match value {
            Pattern::Regex(_) => code! {
            source: || #printed,
            matches: |__text| {
            static __REGEX: #private::LazyRegex = #private::LazyRegex::new(|| #printed);
            __REGEX.is_match(__text).or(#otherwise)
            },
            },
            Pattern::Contains(_) => code! {
            source: || #private::escape_pattern(&#printed),
            matches: |__text| #private::Some(__text.contains(&#printed)),
            },
        };
        self.can_evaluate(source)
            .then(|| code!(#private::Pattern { #members }))
    }
}
