//! Every attribute key, and what becomes of it.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Riffer,
    Serde,
}

/// What follows a key.
#[derive(Clone, Copy)]
pub(super) enum Syntax {
    Flag,
    /// Nothing, `true` or `false`.
    Switch,
    Text,
    /// Any constant `&str`.
    ConstantText,
    Texts,
    Number,
    Path,
    Type,
    /// Nothing, or a value: an expression for riffer and a function for serde.
    Default,
}

pub(super) enum Use {
    Read(Syntax),
    Ignore,
    Refuse(String),
}

const RIFFER: [(&str, Syntax); 29] = [
    ("rename", Syntax::Text),
    ("rename_all", Syntax::Text),
    ("alias", Syntax::Text),
    ("default", Syntax::Default),
    ("description", Syntax::ConstantText),
    ("min", Syntax::Number),
    ("max", Syntax::Number),
    ("min_len", Syntax::Number),
    ("max_len", Syntax::Number),
    ("pattern", Syntax::Text),
    ("format", Syntax::Text),
    ("recover", Syntax::Text),
    ("verbatim", Syntax::Flag),
    ("one_or_many", Syntax::Flag),
    ("empty_as_none", Syntax::Flag),
    ("none_if", Syntax::Texts),
    ("deny_unknown_fields", Syntax::Flag),
    ("allow_unknown_fields", Syntax::Flag),
    ("check", Syntax::Path),
    ("try_from", Syntax::Type),
    ("serde", Syntax::Flag),
    ("schema", Syntax::Path),
    ("flatten", Syntax::Flag),
    ("title", Syntax::ConstantText),
    ("read_only", Syntax::Switch),
    ("destructive", Syntax::Switch),
    ("idempotent", Syntax::Switch),
    ("open_world", Syntax::Switch),
    ("crate", Syntax::Path),
];

impl Dialect {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Riffer => "riffer",
            Self::Serde => "serde",
        }
    }
}

impl Syntax {
    pub(super) fn example(self) -> &'static str {
        match self {
            Self::Flag | Self::Default => "",
            Self::Switch => " = false",
            Self::Text | Self::ConstantText => " = \"text\"",
            Self::Texts => " = [\"text\"]",
            Self::Number => " = 10",
            Self::Path => " = path::to::item",
            Self::Type => " = Type",
        }
    }
}

pub(super) fn lookup(dialect: Dialect, key: &str) -> Use {
    match dialect {
        Dialect::Riffer => riffer(key),
        Dialect::Serde => serde(key).unwrap_or_else(|| {
            Use::Refuse(format!(
                "unknown serde attribute `{key}`; remove it, or write it in `#[riffer(...)]` if it is riffer's"
            ))
        }),
    }
}

fn riffer(key: &str) -> Use {
    match RIFFER.iter().find(|(known, _)| *known == key) {
        Some((_, form)) => Use::Read(*form),
        None if matches!(serde(key), Some(Use::Read(_))) => {
            Use::Refuse(format!("write `{key}` in `#[serde(...)]`"))
        }
        None => {
            let known: Vec<_> = RIFFER
                .iter()
                .map(|(known, _)| format!("`{known}`"))
                .collect();
            Use::Refuse(format!(
                "unknown attribute `{key}`; write one of {}",
                known.join(", ")
            ))
        }
    }
}

fn serde(key: &str) -> Option<Use> {
    let refuse =
        |instead: &str| Use::Refuse(format!("serde's `{key}` is not supported; {instead}"));
    Some(match key {
        "rename" | "rename_all" | "rename_all_fields" | "alias" | "tag" | "content" => {
            Use::Read(Syntax::Text)
        }
        "skip"
        | "skip_deserializing"
        | "flatten"
        | "untagged"
        | "other"
        | "transparent"
        | "deny_unknown_fields" => Use::Read(Syntax::Flag),
        "default" => Use::Read(Syntax::Default),
        "from" | "try_from" => Use::Read(Syntax::Type),
        "with" | "deserialize_with" => Use::Read(Syntax::Path),
        // These concern only serializing.
        "skip_serializing" | "skip_serializing_if" | "serialize_with" | "into" | "getter" => {
            Use::Ignore
        }
        // These concern only the impl that serde generates, not which JSON is read.
        "bound" | "crate" | "expecting" => Use::Ignore,
        "borrow" => refuse("use an owned type such as `String`"),
        "remote" => {
            refuse("derive on a type of your own, and put `#[serde(with = \"...\")]` on its field")
        }
        "field_identifier" | "variant_identifier" => refuse("use a plain enum of unit variants"),
        _ => return None,
    })
}
