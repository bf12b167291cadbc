//! Reads `#[schemars(...)]` in the spellings of versions 0.8 and 1, and the constraints that schemars takes from
//! `#[validate(...)]` and `#[garde(...)]`. These attributes are other crates' to refuse, so what is not understood is
//! passed over.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Ident, LitStr, Token, ext::IdentExt};

use crate::extras::{Extras, Keyword, SchemaOverride};
use crate::tokens::{is_punct, literal, string};

/// `name`, `name = value` or `name(arguments)`.
struct Item {
    name: String,
    value: Option<Expr>,
    arguments: TokenStream,
}

pub(super) fn extras(attrs: &[Attribute]) -> Extras {
    let items_of = |name: &'static str| {
        let lists = attrs.iter().filter(move |attr| attr.path().is_ident(name));
        lists
            .filter_map(|attr| attr.meta.require_list().ok())
            .flat_map(|list| items(list.tokens.clone()))
    };
    let mut extras = Extras::default();
    for item in items_of("schemars") {
        match item.name.as_str() {
            "skip" | "skip_deserializing" => extras.is_hidden = true,
            "required" => extras.is_required = true,
            "description" => extras.description = item.value,
            "with" => extras.schema_override = item.quoted().map(SchemaOverride::Other),
            "schema_with" => extras.schema_override = item.quoted().map(SchemaOverride::Generator),
            "default" => extras.keywords.extend(item.quoted().map(Keyword::Default)),
            "title" => extras.keywords.extend(item.value.map(Keyword::Title)),
            "example" => extras.keywords.extend(item.value.map(Keyword::Example)),
            "extend" => extras.keywords.extend(extensions(item.arguments)),
            _ => extras.keywords.extend(constraints(&item)),
        }
    }
    // schemars does not compile the other keys of what it skips, so they may not compile at all.
    if extras.is_hidden {
        return Extras {
            is_hidden: true,
            ..Extras::default()
        };
    }
    for item in items_of("validate").chain(items_of("garde")) {
        extras.is_required |= item.name == "required";
        for keyword in constraints(&item).into_iter().filter(is_constant) {
            // schemars' own `length` wins over a validator's.
            if keyword.rival().is_none()
                || extras
                    .keywords
                    .iter()
                    .all(|own| own.rival() != keyword.rival())
            {
                extras.keywords.push(keyword);
            }
        }
    }
    extras
}

fn constraints(item: &Item) -> Vec<Keyword> {
    let arguments = items(item.arguments.clone());
    let argument = |name: &str| arguments.iter().find(|argument| argument.name == name);
    let value = |name: &str| argument(name)?.value.clone();
    let limits = |sides: [&'static str; 2]| {
        // `length(equal = 3)` is both limits.
        let limits =
            ["min", "max"].map(|side| argument(side).or(argument("equal")).and_then(Item::code));
        sides
            .into_iter()
            .zip(limits)
            .filter_map(|(side, limit)| Some(Keyword::Limit(side, limit?)))
            .collect()
    };
    // `pattern(r"^a")` has its value without a name.
    let alone = || {
        syn::parse2(item.arguments.clone())
            .ok()
            .filter(|expr| !matches!(expr, Expr::Assign(_)))
    };
    let keyword = match item.name.as_str() {
        "range" => return limits(["Min", "Max"]),
        "length" => return limits(["MinLen", "MaxLen"]),
        // In 0.8, `regex = "NAME"` and `regex(path = "NAME")` name a static.
        "regex" => value("pattern")
            .or_else(|| argument("path").unwrap_or(item).code())
            .map(|it| Keyword::Text("Pattern", it)),
        "pattern" => alone()
            .or(item.value.clone())
            .map(|it| Keyword::Text("Pattern", it)),
        "contains" => value("pattern")
            .or_else(alone)
            .or(item.value.clone())
            .map(|it| Keyword::Text("Contains", it)),
        "inner" => Some(Keyword::Items(
            arguments.iter().flat_map(constraints).collect(),
        )),
        "url" => Some(Keyword::Format("uri")),
        name => ["email", "ip", "ipv4", "ipv6", "phone"]
            .into_iter()
            .find(|known| *known == name)
            .map(Keyword::Format),
    };
    keyword.into_iter().collect()
}

/// A validator's own expressions may use `self` or a context, which do not exist where a schema is built.
fn is_constant(keyword: &Keyword) -> bool {
    match keyword {
        // `MAX_LEN` is a constant, and `max_len` may be a field.
        Keyword::Limit(_, Expr::Path(limit)) => limit
            .path
            .segments
            .last()
            .is_some_and(|last| !last.ident.to_string().contains(char::is_lowercase)),
        Keyword::Limit(_, expr) | Keyword::Text(_, expr) => literal(expr).is_some(),
        Keyword::Items(keywords) => keywords.iter().all(is_constant),
        _ => true,
    }
}

/// `"a" = 1, "b" = {"c": [2]}`. The values are no Rust syntax, so each runs up to the next key.
fn extensions(tokens: TokenStream) -> Vec<Keyword> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut found: Vec<(String, TokenStream)> = Vec::new();
    for part in tokens
        .split(|token| is_punct(token, ','))
        .filter(|part| !part.is_empty())
    {
        let key = syn::parse2::<LitStr>(part[0].clone().into()).ok();
        match (key, part, found.last_mut()) {
            (Some(key), [_, equals, value @ ..], _) if is_punct(equals, '=') => {
                found.push((key.value(), value.iter().cloned().collect()));
            }
            // The comma stood inside a value, as in `size::<A, B>()`.
            (_, _, Some((_, value))) => value.extend(quote::quote!(, #(#part)*)),
            _ => {}
        }
    }
    found
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(key, value)| Keyword::Extend(key, value))
        .collect()
}

fn items(tokens: TokenStream) -> Vec<Item> {
    let parse = |input: ParseStream| {
        let mut items = Vec::new();
        while !input.is_empty() {
            items.extend(item(input).ok());
            // Whatever is left of the item is passed over, up to its comma.
            while input
                .parse::<TokenTree>()
                .is_ok_and(|token| !is_punct(&token, ','))
            {}
        }
        Ok(items)
    };
    parse.parse2(tokens).unwrap_or_default()
}

fn item(input: ParseStream) -> syn::Result<Item> {
    let mut item = Item {
        name: Ident::parse_any(input)?.to_string(),
        value: None,
        arguments: TokenStream::new(),
    };
    if input.parse::<Option<Token![=]>>()?.is_some() {
        // A value that fails to parse is tried on a fork, since it would spoil the items after it.
        input.fork().parse::<Expr>()?;
        item.value = Some(input.parse()?);
    } else if let Some((arguments, _, _)) = input.cursor().group(Delimiter::Parenthesis) {
        item.arguments = arguments.token_stream();
    }
    Ok(item)
}

impl Item {
    /// The code inside a string, as in `with = "Vec<u8>"`.
    fn quoted<T: Parse>(&self) -> Option<T> {
        string(self.value.as_ref()?)?.parse().ok()
    }

    /// An expression, which may stand inside a string: `max = LIMIT` or `max = "LIMIT"`.
    fn code(&self) -> Option<Expr> {
        let value = self.value.as_ref()?;
        if string(value).is_some() {
            self.quoted()
        } else {
            Some(value.clone())
        }
    }
}
