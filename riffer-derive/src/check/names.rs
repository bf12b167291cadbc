//! JSON names, resolved once for reading, messages and schemas alike.

use std::collections::HashSet;

use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use crate::attr::Attrs;
use crate::model::Names;

/// The names already in use among one type's fields or variants.
pub(super) struct Taken {
    what: &'static str,
    names: HashSet<String>,
}

impl Taken {
    pub(super) fn new(what: &'static str, reserved: Option<&str>) -> Self {
        Self {
            what,
            names: reserved.into_iter().map(str::to_owned).collect(),
        }
    }

    /// Takes `rename` and `alias`. `check` sees each name with the tokens that it came from.
    pub(super) fn resolve(
        &mut self,
        ident: &Ident,
        attrs: &mut Attrs<'_>,
        recase: impl FnOnce(&str) -> Option<String>,
        check: impl Fn(&LitStr),
    ) -> Names {
        let name = own_name(ident, attrs, recase);
        let mut own: Vec<String> = Vec::new();
        for name in [name].into_iter().chain(attrs.aliases()) {
            if own.contains(&name.value()) {
                continue;
            }
            check(&name);
            if !self.names.insert(name.value()) {
                let message = format!(
                    "{:?} already names another {}; choose another name with `rename`",
                    name.value(),
                    self.what
                );
                attrs.errors.at(&name, message);
            }
            own.push(name.value());
        }
        Names {
            name: own.remove(0),
            aliases: own,
        }
    }
}

pub(super) fn own_name(
    ident: &Ident,
    attrs: &mut Attrs<'_>,
    recase: impl FnOnce(&str) -> Option<String>,
) -> LitStr {
    let plain = ident.unraw().to_string();
    attrs
        .text("rename")
        .unwrap_or_else(|| LitStr::new(&recase(&plain).unwrap_or(plain), ident.span()))
}
