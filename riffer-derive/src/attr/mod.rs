//! The attributes of one type, variant or field.
//!
//! The checker takes each key that has a meaning in that place. Whatever is left is reported, so that no key can
//! be dropped silently.

mod keys;
mod parse;
mod schemars;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Attribute, Expr, ExprPath, Lit, LitStr, Type};

use crate::constraints::{Constraints, Given, NoneIf};
use crate::errors::Errors;
use crate::extras::Extras;
use crate::tokens::{code, literal, number, string};
use keys::Dialect;
use parse::Key;

const TEXT: &str = " = \"text\"";

pub(crate) struct Attrs<'a> {
    keys: Vec<Key>,
    docs: Vec<Expr>,
    /// What is left of these is not reported.
    pub extras: Extras,
    /// Those of schemars, validator and garde.
    pub constraints: Constraints,
    /// `#[schemars(skip)]`.
    pub is_hidden: bool,
    pub errors: &'a Errors,
}

impl<'a> Attrs<'a> {
    pub(crate) fn parse(attrs: &[Attribute], errors: &'a Errors) -> Self {
        let docs = attrs.iter().filter(|attr| attr.path().is_ident("doc"));
        let docs = docs
            .filter_map(|attr| Some(attr.meta.require_name_value().ok()?.value.clone()))
            .collect();
        let schemars::Foreign {
            is_hidden,
            mut extras,
            constraints,
        } = schemars::read(attrs);
        let mut parsed = Self {
            keys: parse::keys(attrs, errors),
            docs,
            extras: Extras::default(),
            constraints,
            is_hidden,
            errors,
        };
        // Where both say it, riffer's attribute wins: `#[riffer(max = 5)]` over `#[schemars(extend("maximum" = 9))]`.
        extras
            .keywords
            .retain(|keyword| !keyword.rival().is_some_and(|name| parsed.has_riffer(name)));
        extras
            .schema_override
            .take_if(|_| parsed.has_riffer("schema"));
        extras
            .description
            .take_if(|_| parsed.has_riffer("description"));
        // A literal `#[schemars(description = "...")]` takes the place of the doc comments.
        if let Some(description) = extras
            .description
            .take_if(|description| string(description).is_some())
        {
            parsed.docs = vec![description];
        }
        Self { extras, ..parsed }
    }

    fn take_all(&mut self, name: &str) -> Vec<Key> {
        self.keys.extract_if(.., |key| key.ident == name).collect()
    }

    /// Takes a key in either spelling. Given in both, a text has to agree; for code, riffer's is used and
    /// serde's is left to `Deserialize`.
    pub(crate) fn take(&mut self, name: &str) -> Option<Key> {
        let mut keys = self.take_all(name);
        let mut texts = keys.iter().filter_map(|key| string(key.value.as_ref()?));
        let is_code = matches!(name, "default" | "try_from");
        if let (Some(first), Some(second)) = (texts.next(), texts.next())
            && !is_code
            && first.value() != second.value()
        {
            self.errors.at(
                second,
                format!("riffer's and serde's `{name}` differ; remove one"),
            );
        }
        // riffer's sorts last, and so is the one that is popped.
        keys.sort_by_key(|key| key.dialect == Dialect::Riffer);
        keys.pop()
    }

    /// Converts a key's value, or says how to write it.
    fn value<T>(
        &self,
        key: &Key,
        example: &str,
        convert: impl FnOnce(Option<&Expr>) -> Option<T>,
    ) -> Option<T> {
        let Key { ident, value, .. } = key;
        let converted = convert(value.as_ref());
        if converted.is_none() {
            let tokens = value
                .as_ref()
                .map_or(quote!(#ident), |value| quote!(#value));
            self.errors.at(tokens, format!("write `{ident}{example}`"));
        }
        converted
    }

    fn given<T>(
        &mut self,
        name: &str,
        example: &str,
        convert: impl FnOnce(Option<&Expr>) -> Option<T>,
    ) -> Option<Given<T>> {
        let key = self.take(name)?;
        let value = self.value(&key, example, convert)?;
        Some(Given {
            value,
            own: Some(key.ident.span()),
        })
    }

    pub(crate) fn flag(&mut self, name: &str) -> Option<Span> {
        self.given(name, "", |value| value.is_none().then_some(()))?
            .own
    }

    pub(crate) fn text(&mut self, name: &str) -> Option<LitStr> {
        Some(self.given(name, TEXT, text)?.value)
    }

    pub(crate) fn aliases(&mut self) -> Vec<LitStr> {
        let keys = self.take_all("alias");
        keys.iter()
            .filter_map(|key| self.value(key, TEXT, text))
            .collect()
    }

    pub(crate) fn none_if(&mut self) -> Option<NoneIf> {
        self.given("none_if", " = [\"text\"]", |value| strings(value?))
    }

    /// Nothing, `true` or `false`.
    pub(crate) fn switch(&mut self, name: &str) -> Option<bool> {
        let convert = |value: Option<&Expr>| match value.map(literal) {
            None => Some(true),
            Some(Some((Lit::Bool(switch), false))) => Some(switch.value),
            _ => None,
        };
        Some(self.given(name, " = false", convert)?.value)
    }

    /// `max = 10` or `max = LIMIT`, but not `max = "10"`.
    pub(crate) fn number(&mut self, name: &str) -> Option<Given<Expr>> {
        let fits = |value: &&Expr| number(value).is_some() || literal(value).is_none();
        self.given(name, " = 10", |value| value.filter(fits).cloned())
    }

    /// `title = "text"` or `title = DOCS`, but not `title = 5`.
    pub(crate) fn constant_text(&mut self, name: &str) -> Option<Expr> {
        let fits = |value: &&Expr| string(value).is_some() || literal(value).is_none();
        Some(
            self.given(name, TEXT, |value| value.filter(fits).cloned())?
                .value,
        )
    }

    pub(crate) fn path(&mut self, name: &str) -> Option<ExprPath> {
        Some(self.given(name, " = path::to::item", code)?.value)
    }

    pub(crate) fn ty(&mut self, name: &str) -> Option<Type> {
        Some(self.given(name, " = Type", code)?.value)
    }

    /// Takes a key whose text has to be one of a few.
    pub(crate) fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text(name)?;
        let choice = choices.iter().find(|(known, _)| *known == text.value());
        if choice.is_none() {
            let known: Vec<_> = choices
                .iter()
                .map(|(known, _)| format!("{known:?}"))
                .collect();
            self.errors
                .at(text, format!("write one of {}", known.join(", ")));
        }
        choice.map(|(_, choice)| *choice)
    }

    /// The `description`, else the doc comments, as a constant expression.
    pub(crate) fn description(&mut self) -> Option<TokenStream> {
        match (self.constant_text("description"), self.docs.as_slice()) {
            (Some(text), _) => Some(quote!(#text)),
            (None, []) => None,
            (None, [line]) => Some(quote!(#line)),
            (None, lines) => Some(quote!(::core::concat!(#(#lines, "\n"),*))),
        }
    }

    /// Reports all but the first of these keys, which exclude each other.
    pub(crate) fn at_most_one(&mut self, names: &[&str]) {
        let listed = |key: &Key| names.iter().any(|name| key.ident == name);
        let Some(first) = self
            .keys
            .iter()
            .find(|key| listed(key))
            .map(|key| key.ident.clone())
        else {
            return;
        };
        for Key { ident, .. } in self
            .keys
            .extract_if(.., |key| listed(key) && key.ident != first)
        {
            self.errors.at(
                &ident,
                format!("`{ident}` conflicts with `{first}`; remove one"),
            );
        }
    }

    pub(crate) fn has_riffer(&self, name: &str) -> bool {
        self.keys
            .iter()
            .any(|key| key.dialect == Dialect::Riffer && key.ident == name)
    }

    /// Drops serde keys that have no effect on reading here, in serde either.
    pub(crate) fn ignore_serde(&mut self, names: &[&str]) {
        self.keys.retain(|key| {
            key.dialect == Dialect::Riffer || !names.iter().any(|name| key.ident == name)
        });
    }

    pub(crate) fn ignore_all_serde(&mut self) {
        self.keys.retain(|key| key.dialect == Dialect::Riffer);
    }

    /// For what is never read: serde's keys on it serve serde, but riffer's would have no effect.
    pub(crate) fn finish_skipped(mut self, what: &str) {
        self.ignore_all_serde();
        // What is hidden may be shown again, and keeps its keys for then.
        if !self.is_hidden {
            self.finish(&format!("a skipped {what}"));
        }
    }

    /// Reports the keys that nothing took. `place` completes "does not apply to".
    pub(crate) fn finish(self, place: &str) {
        for Key { ident, .. } in self.keys {
            self.errors.at(
                &ident,
                format!("`{ident}` does not apply to {place}; remove it or move it"),
            );
        }
    }
}

fn text(value: Option<&Expr>) -> Option<LitStr> {
    string(value?).cloned()
}

fn strings(value: &Expr) -> Option<Vec<LitStr>> {
    match value {
        Expr::Group(group) => strings(&group.expr),
        Expr::Array(array) => array.elems.iter().map(Some).map(text).collect(),
        _ => None,
    }
}
