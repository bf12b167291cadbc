//! A `&'static Extras`, and the functions in it.
//!
//! The expressions were written for schemars, so nothing is asked of them that it does not ask.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprPath, Ident, Type};

use super::defaults::literal_json;
use super::emitter::{Emitter, named};
use crate::extras::{Extras, Keyword, SchemaOverride};
use crate::tokens::{leaves, number, string};

/// Types that take any type parameter.
const UNBOUNDED: [&str; 8] = [
    "Option", "Vec", "Box", "HashMap", "BTreeMap", "HashSet", "BTreeSet", "String",
];

impl Emitter<'_> {
    /// `None` if there are none.
    pub(super) fn extras(&self, extras: &Extras) -> Option<TokenStream> {
        if !self.advertises {
            return None;
        }
        let private = &self.private;
        let description = extras
            .description
            .iter()
            .filter(|text| self.can_evaluate(text));
        let schema_override = extras
            .schema_override
            .iter()
            .map(|schema_override| self.schema_override(Some(schema_override)));
        let keywords = (!extras.keywords.is_empty())
            .then(|| self.keywords(&extras.keywords))
            .into_iter();
        let members = code! {
            #(description: #private::Some(|| #private::Into::into(#description)),)*
            #(schema_override: #schema_override,)*
            #(keywords: || #keywords,)*
        };
        (!members.is_empty())
            .then(|| code!(&#private::Extras { #members ..#private::Extras::NONE }))
    }

    /// A `fn() -> SchemaOverride`.
    pub(super) fn schema_override(&self, schema_override: Option<&SchemaOverride>) -> TokenStream {
        let private = &self.private;
        match schema_override.filter(|_| self.advertises) {
            Some(SchemaOverride::Function(function)) => {
                code!(|| #private::SchemaOverride::Schema(#function()))
            }
            // The generator's type is inferred, so it is that of the user's version of schemars.
            Some(SchemaOverride::Generator(function)) if self.can_evaluate(function) => code!(|| {
                let mut __generator = #private::Default::default();
                #private::generated(&#function(&mut __generator), __generator.definitions())
            }),
            Some(SchemaOverride::Other(ty)) if !self.can_name(ty) => self.schema_override(None),
            Some(SchemaOverride::Declared(ty) | SchemaOverride::Other(ty)) => {
                code!(|| #private::probe_type::<#ty>().schema_override())
            }
            Some(SchemaOverride::OwnJsonSchema) => {
                code!(|| (*#private::probe_type::<Self>()).schema_override())
            }
            _ => code!(|| #private::SchemaOverride::Nothing),
        }
    }

    fn keywords(&self, keywords: &[Keyword]) -> TokenStream {
        let private = &self.private;
        let keywords = keywords.iter().filter_map(|keyword| self.keyword(keyword));
        code!(<#private::Vec<#private::Keyword> as #private::From<_>>::from([#(#private::Keyword::#keywords),*]))
    }

    fn keyword(&self, keyword: &Keyword) -> Option<TokenStream> {
        let private = &self.private;
        let (name, arguments) = match keyword {
            Keyword::Positions(docs) => {
                let docs = docs
                    .iter()
                    .map(|text| text.clone().unwrap_or_else(|| code!("")));
                (
                    "Positions",
                    code!(#private::From::from([#(#private::Into::into(#docs)),*])),
                )
            }
            Keyword::Title(title) => ("Title", code!(#private::Into::into(#title))),
            Keyword::Example(example) => ("Example", self.example(example)),
            Keyword::Default(function) => ("Default", self.spelled(code!(&#function()))),
            Keyword::Extend(key, value) => (
                "Extend",
                code!(#key, { use #private::Into as _; #private::json!(#value) }),
            ),
        };
        let name = named(name);
        self.can_evaluate(&arguments)
            .then(|| code!(#name(#arguments)))
    }

    /// An `Option<Value>`. A number is passed as text, because a bare literal would have to fit an `i32`.
    fn json(&self, expr: &Expr) -> TokenStream {
        let private = &self.private;
        match number(expr).and(literal_json(expr)) {
            Some(json) => code!(#private::from_text(#json)),
            None => code!(#private::ValueProbe(&(#expr)).serialized()),
        }
    }

    /// In version 0.8, `example = "word"` names a function. If the module has none of that name, the word is meant:
    /// the function that gives it is found only if the inner import brings no other.
    fn example(&self, example: &Expr) -> TokenStream {
        let private = &self.private;
        let Some(text) = string(example) else {
            return self.json(example);
        };
        if let Ok(word) = syn::parse_str::<Ident>(&text.value()) {
            return code!({
                fn #word() -> &'static #private::str { #text }
                { use self::*; #private::ValueProbe(&#word).called() }
            });
        }
        match text.parse::<ExprPath>() {
            Ok(function) if function.path.segments.len() > 1 => {
                code!(#private::ValueProbe(&#function).called())
            }
            _ => self.json(example),
        }
    }

    /// Code that uses a type parameter may need `T: JsonSchema`, or a `bound`, which this impl does not have.
    pub(super) fn can_evaluate(&self, code: impl ToTokens) -> bool {
        let is_parameter = |ident: &Ident| {
            self.target
                .generics
                .type_params()
                .any(|it| it.ident == *ident || ident == "Self")
        };
        !leaves(code)
            .iter()
            .any(|token| matches!(token, TokenTree::Ident(ident) if is_parameter(ident)))
    }

    /// The same goes for a type such as `Wrapper<T>`, but not for `Vec<T>`.
    fn can_name(&self, ty: &Type) -> bool {
        let is_harmless =
            |ident: &Ident| !self.can_evaluate(ident) || UNBOUNDED.iter().any(|name| ident == name);
        self.can_evaluate(ty)
            || leaves(ty)
                .iter()
                .all(|token| !matches!(token, TokenTree::Ident(it) if !is_harmless(it)))
    }
}
