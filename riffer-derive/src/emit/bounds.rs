//! The `where` clause of a generic impl.

use proc_macro2::TokenTree;
use syn::{Generics, Type, WherePredicate, parse_quote};

use super::emitter::Emitter;
use crate::model::{Fallback, Plan};
use crate::tokens::{depends_on, is_punct, leaves};

impl Emitter<'_> {
    pub(super) fn bounded(&self, plans: &[&Plan]) -> Generics {
        let generics = &self.target.generics;
        let private = &self.private;
        let mut predicates: Vec<WherePredicate> = Vec::new();
        let mut fallbacks: Vec<&Fallback> = Vec::new();
        for plan in plans {
            plan.walk(&mut |plan| match plan {
                Plan::Type(ty) | Plan::Convert { from: ty, .. } => {
                    predicates.extend(self.parameter_bounds(ty, generics))
                }
                Plan::Foreign { ty, with: None, .. } if depends_on(ty, generics) => {
                    predicates.push(parse_quote!(#ty: #private::DeserializeOwned));
                }
                Plan::Construct(_, constructor) => {
                    fallbacks.extend(constructor.skipped.iter().map(|skipped| &skipped.default))
                }
                Plan::Record(record) => {
                    fallbacks.extend(
                        record
                            .fields
                            .iter()
                            .filter_map(|field| field.default.as_ref()),
                    );
                    fallbacks.extend(
                        record
                            .skipped
                            .iter()
                            .map(|skipped| &skipped.default)
                            .chain(record.default.as_deref()),
                    );
                }
                _ => {}
            });
        }
        for fallback in fallbacks {
            if let Fallback::Trait(ty) = fallback
                && depends_on(ty, generics)
            {
                predicates.push(parse_quote!(#ty: #private::Default));
            }
        }
        let mut generics = generics.clone();
        generics.make_where_clause().predicates.extend(predicates);
        generics
    }

    /// Bounds the parameters in a type, or their associated types. Bounding the type itself would overflow the
    /// trait solver when it is recursive.
    fn parameter_bounds(&self, ty: &Type, generics: &Generics) -> Vec<WherePredicate> {
        let runtime = self.runtime;
        let tokens = leaves(ty);
        // `<T as Codec>::Id` is bounded as a whole.
        if let Type::Path(path) = ty
            && path.qself.is_some()
            && depends_on(ty, generics)
        {
            return vec![parse_quote!(#ty: #runtime::ToolParams)];
        }
        // `Vec<T>` gives `T: ToolParams`, and `Vec<T::Id>` gives `T::Id: ToolParams`. `other::T` is no parameter.
        let bound = |(index, token): (usize, &TokenTree)| {
            let TokenTree::Ident(ident) = token else {
                return None;
            };
            let in_a_path = index > 0 && is_punct(&tokens[index - 1], ':');
            generics
                .type_params()
                .find(|param| param.ident == *ident && !in_a_path)?;
            Some(match &tokens[index + 1..] {
                [colon, _, TokenTree::Ident(associated), ..] if is_punct(colon, ':') => {
                    parse_quote!(#ident::#associated: #runtime::ToolParams)
                }
                _ => parse_quote!(#ident: #runtime::ToolParams),
            })
        };
        tokens.iter().enumerate().filter_map(bound).collect()
    }
}
