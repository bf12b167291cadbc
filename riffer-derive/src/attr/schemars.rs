//! Reads `#[schemars(...)]` in the spellings of versions 0.8 and 1, and the constraints that schemars takes from
//! `#[validate(...)]` and `#[garde(...)]`. These attributes are other crates' to refuse, so what is not understood is
//! passed over.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Ident, LitStr, Token, ext::IdentExt};

use crate::constraints::{Constraints, Given, Pattern};
use crate::extras::{Extras, Keyword, SchemaOverride};
use crate::tokens::{code, is_punct, literal, string};

/// `name`, `name = value` or `name(arguments)`.
struct Item {
    name: String,
    value: Option<Expr>,
    arguments: TokenStream,
}

/// What other crates' attributes say about a type, a variant or a field.
#[derive(Default)]
pub(super) struct Foreign {
    pub is_hidden: bool,
    pub extras: Extras,
    pub constraints: Constraints,
}

pub(super) fn read(attrs: &[Attribute]) -> Foreign {
    let items_of = |name: &'static str| {
        let lists = attrs.iter().filter(move |attr| attr.path().is_ident(name));
        lists
            .filter_map(|attr| attr.meta.require_list().ok())
            .flat_map(|list| items(list.tokens.clone()))
    };
    let mut extras = Extras::default();
    let mut constraints = Constraints::default();
    for item in items_of("validate").chain(items_of("garde")) {
        constrain(&mut constraints, &item, true);
    }
    // These come last, so that schemars' own `length` wins over a validator's.
    for item in items_of("schemars") {
        match item.name.as_str() {
            // schemars does not compile the other keys of what it skips, so they may not compile at all.
            "skip" | "skip_deserializing" => {
                return Foreign {
                    is_hidden: true,
                    ..Foreign::default()
                };
            }
            "description" => extras.description = item.value,
            "with" => extras.schema_override = item.code().map(SchemaOverride::Other),
            "schema_with" => extras.schema_override = item.code().map(SchemaOverride::Generator),
            "default" => extras.keywords.extend(item.code().map(Keyword::Default)),
            "title" => extras.keywords.extend(item.value.map(Keyword::Title)),
            "example" => extras.keywords.extend(item.value.map(Keyword::Example)),
            "extend" => extras.keywords.extend(extensions(item.arguments)),
            _ => constrain(&mut constraints, &item, false),
        }
    }
    for keyword in &extras.keywords {
        let Keyword::Extend(key, value) = keyword else {
            continue;
        };
        let limit = match key.as_str() {
            "minimum" => &mut constraints.min,
            "maximum" => &mut constraints.max,
            "minLength" | "minItems" => &mut constraints.min_len,
            "maxLength" | "maxItems" => &mut constraints.max_len,
            _ => continue,
        };
        *limit = syn::parse2(value.clone())
            .ok()
            .filter(is_constant)
            .map(Given::elsewhere);
    }
    Foreign {
        is_hidden: false,
        extras,
        constraints,
    }
}

/// Adds what the item says. Of a validator's expressions, only constant limits and literal patterns are used.
fn constrain(constraints: &mut Constraints, item: &Item, is_validators: bool) {
    let is_usable = |limit: &Expr| !is_validators || is_constant(limit);
    let arguments = items(item.arguments.clone());
    let argument = |name: &str| arguments.iter().find(|argument| argument.name == name);
    let value = |name: &str| argument(name)?.value.clone();
    let set_limits = |limits: [&mut Option<Given<Expr>>; 2]| {
        for (limit, side) in limits.into_iter().zip(["min", "max"]) {
            // `length(equal = 3)` is both limits.
            if let Some(value) = argument(side)
                .or(argument("equal"))
                .and_then(Item::code)
                .filter(is_usable)
            {
                *limit = Some(Given::elsewhere(value));
            }
        }
    };
    // `pattern(r"^a")` has its value without a name.
    let alone = || {
        syn::parse2(item.arguments.clone())
            .ok()
            .filter(|expr| !matches!(expr, Expr::Assign(_)))
    };
    let mut add_pattern = |text: Option<Expr>, kind: fn(Expr) -> Pattern| {
        let text = text.filter(|text| !is_validators || string(text).is_some());
        constraints
            .patterns
            .extend(text.map(kind).map(Given::elsewhere));
    };
    match item.name.as_str() {
        "range" => set_limits([&mut constraints.min, &mut constraints.max]),
        "length" => set_limits([&mut constraints.min_len, &mut constraints.max_len]),
        // In 0.8, `regex = "NAME"` and `regex(path = "NAME")` name a static.
        "regex" => add_pattern(
            value("pattern").or_else(|| argument("path").unwrap_or(item).code()),
            Pattern::Regex,
        ),
        "pattern" => add_pattern(alone().or(item.value.clone()), Pattern::Regex),
        "contains" => add_pattern(
            value("pattern").or_else(alone).or(item.value.clone()),
            Pattern::Contains,
        ),
        "inner" => arguments.iter().for_each(|item| {
            constrain(
                constraints.items.get_or_insert_default(),
                item,
                is_validators,
            )
        }),
        "required" => constraints.required = true,
        "url" => constraints.format = Some(Given::elsewhere("uri".into())),
        "email" | "ip" | "ipv4" | "ipv6" | "phone" => {
            constraints.format = Some(Given::elsewhere(item.name.clone()))
        }
        _ => {}
    }
}

/// A validator's own expressions may use `self` or a context, which do not exist here.
fn is_constant(expr: &Expr) -> bool {
    // `MAX_LEN` is a constant, and `max_len` may be a field.
    let is_capitals = |path: &syn::Path| {
        path.segments
            .last()
            .is_some_and(|last| !last.ident.to_string().contains(char::is_lowercase))
    };
    literal(expr).is_some() || matches!(expr, Expr::Path(limit) if is_capitals(&limit.path))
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
    fn code<T: Parse>(&self) -> Option<T> {
        code(self.value.as_ref())
    }
}
