//! Looks through tokens, so that macros and invisible groups inside a type hide nothing.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parse;
use syn::{Expr, Generics, Lit, LitStr, UnOp};

/// All the tokens in order, with groups opened.
pub(crate) fn leaves(tokens: impl ToTokens) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) => leaves(group.stream()),
        leaf => vec![leaf],
    };
    tokens
        .into_token_stream()
        .into_iter()
        .flat_map(open)
        .collect()
}

pub(crate) fn is_punct(token: &TokenTree, c: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == c)
}

/// Whether the tokens can only be understood inside a generic impl.
pub(crate) fn depends_on(tokens: impl ToTokens, generics: &Generics) -> bool {
    let is_param = |ident: &Ident| {
        generics.type_params().any(|param| param.ident == *ident)
            || generics.const_params().any(|param| param.ident == *ident)
    };
    let is_generic = |token: &TokenTree| matches!(token, TokenTree::Ident(ident) if ident == "Self" || is_param(ident));
    !generics.params.is_empty() && leaves(tokens).iter().any(is_generic)
}

pub(crate) fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => name.clone().into(),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            replaced.into()
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// The literal that an expression is, and whether it is negated.
pub(crate) fn literal(expr: &Expr) -> Option<(&Lit, bool)> {
    match expr {
        Expr::Lit(expr) => Some((&expr.lit, false)),
        // `macro_rules!` puts an `$expr` in an invisible group.
        Expr::Group(group) => literal(&group.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            literal(&unary.expr).map(|(lit, negated)| (lit, !negated))
        }
        _ => None,
    }
}

/// The string literal that an expression is.
pub(crate) fn string(expr: &Expr) -> Option<&LitStr> {
    if let (Lit::Str(text), false) = literal(expr)? {
        Some(text)
    } else {
        None
    }
}

/// The digits of a number literal, with its sign.
pub(crate) fn number(expr: &Expr) -> Option<String> {
    let (lit, negated) = literal(expr)?;
    let digits = match lit {
        Lit::Int(lit) => lit.base10_digits(),
        Lit::Float(lit) => lit.base10_digits(),
        _ => return None,
    };
    Some(format!("{}{digits}", if negated { "-" } else { "" }))
}

/// Code that may stand in a string, as serde writes it: `max = LIMIT` or `max = "LIMIT"`.
pub(crate) fn code<T: Parse>(expr: Option<&Expr>) -> Option<T> {
    match string(expr?) {
        Some(text) => text.parse().ok(),
        None => syn::parse2(expr.into_token_stream()).ok(),
    }
}
