//! Every attribute key, and what becomes of it.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Riffer,
    Serde,
}

pub(super) enum Use {
    Read,
    Ignore,
    Refuse(String),
}

#[rustfmt::skip]
const RIFFER: &[&str] = &[
    "rename", "rename_all", "alias", "default", "description",
    "min", "max", "min_len", "max_len", "pattern", "format",
    "recover", "verbatim", "one_or_many", "empty_as_none", "none_if",
    "deny_unknown_fields", "allow_unknown_fields",
    "check", "try_from", "serde", "schema",
    "flatten", "title", "read_only", "destructive", "idempotent", "open_world",
    "crate",
];

pub(super) fn lookup(dialect: Dialect, key: &str) -> Use {
    match (dialect, serde(key)) {
        (Dialect::Serde, Some(usage)) => usage,
        (Dialect::Serde, None) => Use::Refuse(format!(
            "unknown serde attribute `{key}`; remove it, or write it in `#[riffer(...)]` if it is riffer's"
        )),
        (Dialect::Riffer, _) if RIFFER.contains(&key) => Use::Read,
        (Dialect::Riffer, Some(Use::Read)) => {
            Use::Refuse(format!("write `{key}` in `#[serde(...)]`"))
        }
        (Dialect::Riffer, _) => Use::Refuse(format!(
            "unknown attribute `{key}`; write one of `{}`",
            RIFFER.join("`, `")
        )),
    }
}

fn serde(key: &str) -> Option<Use> {
    let refuse =
        |instead: &str| Use::Refuse(format!("serde's `{key}` is not supported; {instead}"));
    Some(match key {
        "rename"
        | "rename_all"
        | "rename_all_fields"
        | "alias"
        | "tag"
        | "content"
        | "skip"
        | "skip_deserializing"
        | "flatten"
        | "untagged"
        | "other"
        | "transparent"
        | "deny_unknown_fields"
        | "default"
        | "from"
        | "try_from"
        | "with"
        | "deserialize_with" => Use::Read,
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
