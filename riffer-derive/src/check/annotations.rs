//! Descriptions, recovery levels and constraints.

use syn::Expr;

use crate::attr::Attrs;
use crate::constraints::{Constraints, Given, Pattern};
use crate::model::{Annotations, Settings};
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
        settings: settings(attrs, Settings::default()),
        extras: std::mem::take(&mut attrs.extras),
    }
}

/// Takes `recover` and `verbatim`, which replace those from further out.
pub(super) fn settings(attrs: &mut Attrs<'_>, outer: Settings) -> Settings {
    let levels = [
        ("nothing", "Nothing"),
        ("arrays", "Arrays"),
        ("lossless", "Lossless"),
    ];
    Settings {
        level: attrs.choice("recover", &levels).or(outer.level),
        verbatim: attrs.flag("verbatim").is_some() || outer.verbatim,
        ..outer
    }
}

pub(super) fn unknown_keys(attrs: &mut Attrs<'_>) -> Option<&'static str> {
    attrs.at_most_one(&["deny_unknown_fields", "allow_unknown_fields"]);
    let denied = attrs.flag("deny_unknown_fields").map(|_| "Denied");
    denied.or(attrs.flag("allow_unknown_fields").map(|_| "Allowed"))
}

/// Where both say it, riffer's attribute wins: `#[riffer(max = 5)]` over `#[schemars(range(max = 9))]`.
fn constraints(attrs: &mut Attrs<'_>) -> Constraints {
    let others = std::mem::take(&mut attrs.constraints);
    let (min, max) = bounds(attrs, "min", "max");
    let (min_len, max_len) = bounds(attrs, "min_len", "max_len");
    let pattern = attrs.text("pattern").and_then(|text| {
        pattern::check(&text.value())
            .map_err(|message| attrs.errors.at(&text, message))
            .ok()?;
        Some(Given {
            value: Pattern::Regex(syn::parse_quote!(#text)),
            own: Some(text.span()),
        })
    });
    let format = attrs.text("format").map(|text| Given {
        value: text.value(),
        own: Some(text.span()),
    });
    Constraints {
        min: min.or(others.min),
        max: max.or(others.max),
        min_len: min_len.or(others.min_len),
        max_len: max_len.or(others.max_len),
        patterns: pattern.map_or(others.patterns, |own| vec![own]),
        format: format.or(others.format),
        one_or_many: attrs.flag("one_or_many"),
        empty_as_none: attrs.flag("empty_as_none"),
        none_if: attrs.none_if(),
        ..others
    }
}

/// Literals are compared here. Constants are compared by an assertion in the generated code.
fn bounds(
    attrs: &mut Attrs<'_>,
    lower: &str,
    upper: &str,
) -> (Option<Given<Expr>>, Option<Given<Expr>>) {
    let [min, max] = [lower, upper].map(|name| attrs.number(name));
    let number = |bound: &Given<Expr>| tokens::number(&bound.value)?.parse::<f64>().ok();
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
