//! Descriptions, recovery levels and constraints.

use syn::Expr;

use crate::attr::{Attrs, Value};
use crate::model::{Annotations, Constraints, NoneIf, Spanned};
use crate::{pattern, tokens};

pub(super) fn take(attrs: &mut Attrs<'_>, with_constraints: bool) -> Annotations {
    let constraints = if with_constraints {
        constraints(attrs)
    } else {
        Constraints::default()
    };
    Annotations {
        name: None,
        description: attrs.description(),
        constraints,
        level: level(attrs),
        unknown_keys: None,
        extras: std::mem::take(&mut attrs.extras),
    }
}

pub(super) fn level(attrs: &mut Attrs<'_>) -> Option<&'static str> {
    attrs.choice(
        "recover",
        &[
            ("nothing", "Nothing"),
            ("arrays", "Arrays"),
            ("lossless", "Lossless"),
        ],
    )
}

pub(super) fn unknown_keys(attrs: &mut Attrs<'_>) -> Option<&'static str> {
    attrs.at_most_one(&["deny_unknown_fields", "allow_unknown_fields"]);
    let denied = attrs.flag("deny_unknown_fields").map(|_| "Denied");
    denied.or(attrs.flag("allow_unknown_fields").map(|_| "Allowed"))
}

fn constraints(attrs: &mut Attrs<'_>) -> Constraints {
    let (min, max) = bounds(attrs, "min", "max");
    let (min_len, max_len) = bounds(attrs, "min_len", "max_len");
    let pattern = attrs.text("pattern").and_then(|text| {
        pattern::check(&text.value())
            .map_err(|message| attrs.errors.at(&text, message))
            .ok()?;
        Some(Spanned {
            value: text.value(),
            span: text.span(),
        })
    });
    let format = attrs.text("format").map(|text| Spanned {
        value: text.value(),
        span: text.span(),
    });
    let one_or_many = attrs.flag("one_or_many");
    let empty_as_none = attrs.flag("empty_as_none");
    Constraints {
        min,
        max,
        min_len,
        max_len,
        pattern,
        format,
        one_or_many,
        empty_as_none,
        none_if: none_if(attrs),
    }
}

pub(super) fn none_if(attrs: &mut Attrs<'_>) -> Option<NoneIf> {
    let key = attrs.take("none_if")?;
    let Value::Texts(texts) = key.value else {
        return None;
    };
    Some(NoneIf {
        texts,
        own: Some(key.ident.span()),
    })
}

/// Literals are compared here. Constants are compared by an assertion in the generated code.
fn bounds(
    attrs: &mut Attrs<'_>,
    lower: &str,
    upper: &str,
) -> (Option<Spanned<Expr>>, Option<Spanned<Expr>>) {
    let [min, max] = [lower, upper].map(|name| {
        let key = attrs.take(name)?;
        let Value::Expr(value) = key.value else {
            return None;
        };
        Some(Spanned {
            value,
            span: key.ident.span(),
        })
    });
    let number = |bound: &Spanned<Expr>| tokens::number(&bound.value)?.parse::<f64>().ok();
    if let (Some(min), Some(max)) = (&min, &max)
        && number(min)
            .zip(number(max))
            .is_some_and(|(min, max)| min > max)
    {
        attrs.errors.at(
            &min.value,
            format!("`{lower}` is above `{upper}`, so no value can pass; swap them"),
        );
    }
    (min, max)
}
