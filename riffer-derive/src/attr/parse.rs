//! Splits `#[riffer(...)]` and `#[serde(...)]` into keys and values. Whoever takes a key checks its value.

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, Ident, LitStr, MetaNameValue, Token, Type, parenthesized, token};

use super::keys::{self, Dialect, Use};
use crate::errors::Errors;

pub(crate) struct Key {
    pub dialect: Dialect,
    pub ident: Ident,
    pub value: Option<Expr>,
}

pub(super) fn keys(attrs: &[Attribute], errors: &Errors) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for attr in attrs {
        let dialect = match attr.path() {
            path if path.is_ident("riffer") => Dialect::Riffer,
            path if path.is_ident("serde") => Dialect::Serde,
            _ => continue,
        };
        errors.keep(attr.parse_args_with(|input: ParseStream| {
            while !input.is_empty() {
                let Some(key) = key(dialect, input, errors)? else {
                    continue;
                };
                if key.ident != "alias"
                    && keys
                        .iter()
                        .any(|known| known.dialect == dialect && known.ident == key.ident)
                {
                    errors.at(
                        &key.ident,
                        format!("`{}` is given twice; remove one", key.ident),
                    );
                } else {
                    keys.push(key);
                }
            }
            Ok(())
        }));
    }
    keys
}

/// Consumes one key and its comma even if the key is wrong, so that the keys after it are still checked.
fn key(dialect: Dialect, input: ParseStream, errors: &Errors) -> syn::Result<Option<Key>> {
    let ident = Ident::parse_any(input)?;
    let mut usage = keys::lookup(dialect, &ident.to_string());
    let mut value = None;
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let is_type = ident == "try_from" && !input.peek(LitStr);
        value = Some(match is_type {
            true => Expr::Verbatim(input.parse::<Type>()?.into_token_stream()),
            false => input.parse()?,
        });
    } else if input.peek(token::Paren) {
        let content;
        parenthesized!(content in input);
        if dialect == Dialect::Serde {
            // As in `rename(serialize = "a", deserialize = "b")`.
            let sides =
                content.parse_terminated(<MetaNameValue as syn::parse::Parse>::parse, Token![,])?;
            match sides
                .into_iter()
                .find(|side| side.path.is_ident("deserialize"))
            {
                Some(side) => value = Some(side.value),
                None => usage = Use::Ignore,
            }
        } else {
            content.parse::<proc_macro2::TokenStream>()?;
            if let Use::Read = usage {
                usage = Use::Refuse(format!("write `{ident}` or `{ident} = ...`"));
            }
        }
    }
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    if let Use::Refuse(message) = &usage {
        errors.at(&ident, message);
    }
    Ok(matches!(usage, Use::Read).then_some(Key {
        dialect,
        ident,
        value,
    }))
}
