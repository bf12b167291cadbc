//! Splits `#[riffer(...)]` and `#[serde(...)]` into keys with values of the right form.

use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, ExprPath, Ident, Lit, LitStr, MetaNameValue, Token, Type, ext::IdentExt,
    parenthesized, token,
};

use super::keys::{self, Dialect, Syntax, Use};
use crate::errors::Errors;
use crate::tokens::{literal, string};

pub(crate) struct Key {
    pub(crate) dialect: Dialect,
    pub(crate) ident: Ident,
    pub(crate) value: Value,
}

pub(crate) enum Value {
    Flag,
    Switch(bool),
    Text(LitStr),
    Texts(Vec<LitStr>),
    Expr(Expr),
    Path(ExprPath),
    Type(Type),
}

pub(super) fn keys(attrs: &[Attribute], errors: &Errors) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for attr in attrs {
        let Some(dialect) = [Dialect::Riffer, Dialect::Serde]
            .into_iter()
            .find(|d| attr.path().is_ident(d.name()))
        else {
            continue;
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
    let usage = keys::lookup(dialect, &ident.to_string());
    let mut written = None;
    let mut only_serializes = false;
    if input.parse::<Option<Token![=]>>()?.is_some() {
        written = Some(match usage {
            Use::Read(Syntax::Type) if !input.peek(LitStr) => Value::Type(input.parse()?),
            _ => Value::Expr(input.parse()?),
        });
    } else if input.peek(token::Paren) {
        let content;
        parenthesized!(content in input);
        let content: proc_macro2::TokenStream = content.parse()?;
        match syn::parse::Parser::parse2(
            Punctuated::<MetaNameValue, Token![,]>::parse_terminated,
            content.clone(),
        ) {
            // As in `rename(serialize = "a", deserialize = "b")`.
            Ok(sides) if dialect == Dialect::Serde => {
                written = sides
                    .into_iter()
                    .find(|side| side.path.is_ident("deserialize"))
                    .map(|side| Value::Expr(side.value));
                only_serializes = written.is_none();
            }
            _ => written = Some(Value::Flag),
        }
    }
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    let value = match usage {
        Use::Read(_) if only_serializes => None,
        Use::Read(form) => errors.keep(convert(&ident, dialect, form, written)),
        Use::Ignore => None,
        Use::Refuse(message) => {
            errors.at(&ident, message);
            None
        }
    };
    Ok(value.map(|value| Key {
        dialect,
        ident,
        value,
    }))
}

fn convert(
    ident: &Ident,
    dialect: Dialect,
    form: Syntax,
    written: Option<Value>,
) -> syn::Result<Value> {
    let text = match &written {
        Some(Value::Expr(expr)) => string(expr).cloned(),
        _ => None,
    };
    let wrong = |tokens: &dyn quote::ToTokens| {
        syn::Error::new_spanned(tokens, format!("write `{ident}{}`", form.example()))
    };
    Ok(match (form, written, text) {
        (Syntax::Flag | Syntax::Default, None, _) => Value::Flag,
        // `#[serde(default = "one")]` names a function. `#[riffer(default = "one")]` is the value.
        (Syntax::Default, _, Some(text)) if dialect == Dialect::Serde => Value::Path(text.parse()?),
        (Syntax::Default, Some(value @ Value::Expr(_)), _) if dialect == Dialect::Riffer => value,
        (Syntax::Switch, None, _) => Value::Switch(true),
        (Syntax::Switch, Some(Value::Expr(expr)), _) => match literal(&expr) {
            Some((Lit::Bool(switch), false)) => Value::Switch(switch.value),
            _ => return Err(wrong(&expr)),
        },
        (Syntax::Text, _, Some(text)) => Value::Text(text),
        // `description = "text"` or `description = DOCS`, but not `description = 5`.
        (Syntax::ConstantText, Some(Value::Expr(expr)), text)
            if text.is_some() || literal(&expr).is_none() =>
        {
            Value::Expr(expr)
        }
        (Syntax::Texts, Some(Value::Expr(expr)), _) => {
            Value::Texts(strings(&expr).ok_or_else(|| wrong(&expr))?)
        }
        // A path or a type may stand in a string, as serde writes them.
        (Syntax::Path, _, Some(text)) => Value::Path(text.parse()?),
        (Syntax::Type, _, Some(text)) => Value::Type(text.parse()?),
        (Syntax::Type, Some(value @ Value::Type(_)), _) => value,
        // `max = 10` or `max = LIMIT`, but not `max = "10"`.
        (Syntax::Number, Some(Value::Expr(expr)), _)
            if literal(&expr).is_none() || crate::tokens::number(&expr).is_some() =>
        {
            Value::Expr(expr)
        }
        (Syntax::Path, Some(Value::Expr(expr)), _) => {
            Value::Path(syn::parse2(quote::quote!(#expr)).map_err(|_| wrong(&expr))?)
        }
        (_, Some(Value::Expr(expr)), _) => return Err(wrong(&expr)),
        _ => return Err(wrong(ident)),
    })
}

fn strings(expr: &Expr) -> Option<Vec<LitStr>> {
    match expr {
        Expr::Group(group) => strings(&group.expr),
        Expr::Array(array) => array
            .elems
            .iter()
            .map(|item| string(item).cloned())
            .collect(),
        _ => None,
    }
}
