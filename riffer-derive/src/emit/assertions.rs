//! Compile-time checks that depend on what a type is, which only the compiler knows.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use super::emitter::{Emitter, pointing_at};
use super::shape::Link;
use crate::constraints::{Constraints, Given};
use crate::model::{Enum, Plan, Record, Tagging, Variant};
use crate::tokens::{depends_on, replace_self};

impl Emitter<'_> {
    /// Gives the assertions that can stand beside the impl, which `cargo check` evaluates, and those that need
    /// its generic parameters, which are evaluated for each instance.
    pub(super) fn assertions(
        &self,
        plans: &[&Plan],
        mut all: Vec<TokenStream>,
    ) -> (TokenStream, TokenStream) {
        let checker = Self {
            advertises: false,
            ..self.lenient()
        };
        for plan in plans {
            plan.walk(&mut |plan| match plan {
                Plan::Annotated(inner, annotations) => all.extend(checker.constraint_assertions(
                    inner,
                    &annotations.constraints,
                    false,
                )),
                Plan::Record(record) => all.extend(checker.record_assertions(record)),
                Plan::Enum(Enum {
                    tagging: Tagging::Internal(tag),
                    variants,
                    ..
                }) => {
                    all.extend(
                        variants
                            .iter()
                            .flat_map(|variant| checker.tag_assertions(tag, variant)),
                    );
                }
                _ => {}
            });
        }
        let (inside, outside): (Vec<_>, Vec<_>) = all
            .into_iter()
            .partition(|check| depends_on(check, &self.target.generics));
        let outside = outside
            .into_iter()
            .map(|check| self.in_scope(replace_self(check, &self.target.ident)));
        (code!(#(#outside)*), code!(#(const { #inside };)*))
    }

    pub(super) fn tool_assertions(&self, tools: &[&Variant]) -> Vec<TokenStream> {
        let checker = Self {
            advertises: false,
            ..self.lenient()
        };
        let message = "a tool's parameters must be an object: hold a struct, a map or an enum with a `tag`, \
                       or name the variant's fields";
        let unnamed = tools.iter().filter_map(|tool| {
            Some((
                tool.span,
                tool.plan()
                    .filter(|plan| !matches!(plan.core(), Plan::Record(_)))?,
            ))
        });
        unnamed
            .map(|(span, plan)| checker.assertion(span, plan, code!(is_object()), message))
            .collect()
    }

    fn constraint_assertions(
        &self,
        plan: &Plan,
        constraints: &Constraints,
        is_field: bool,
    ) -> Vec<TokenStream> {
        let Constraints {
            min,
            max,
            min_len,
            max_len,
            ..
        } = constraints;
        // Only riffer's own keys have to suit the type.
        let [min, max, min_len, max_len] =
            [min, max, min_len, max_len].map(|it| it.as_ref().filter(|it| it.own.is_some()));
        let number = min.or(max).and_then(|bound| bound.own);
        let length = min_len.or(max_len).and_then(|bound| bound.own);
        let pattern = constraints.patterns.first().and_then(|pattern| pattern.own);
        let string = pattern.or(constraints.format.as_ref().and_then(|format| format.own));
        let numbers =
            [min, max].map(|bound| self.option(bound.map(|Given { value, .. }| self.bound(value))));
        let lengths =
            [min_len, max_len].map(|length| self.option(length.map(|length| &length.value)));
        // For a field that serde reads, the code that gives its `None` does not compile unless there is one.
        let none_if = constraints
            .none_if
            .as_ref()
            .filter(|_| !(is_field && matches!(plan, Plan::Foreign { .. })));
        // Each row is the attribute, if it is given, a `const fn` of the shape, and the error if that is false.
        let checks = [
            (
                number,
                code!(is_number()),
                "`min` and `max` need a number; for a length write `min_len` or `max_len`",
            ),
            (
                length,
                code!(has_length()),
                "`min_len` and `max_len` need a string, a sequence or a map; for a number write `min` or `max`",
            ),
            (
                number.or(length),
                code!(can_meet([#(#numbers),*], [#(#lengths),*])),
                "no value of this type is within these bounds; write finite bounds that the type can hold",
            ),
            (
                string,
                code!(is_string()),
                "`pattern` and `format` need a string; for items, put it on a newtype",
            ),
            (
                constraints.one_or_many,
                code!(is_list()),
                "`one_or_many` needs a sequence such as `Vec<T>`",
            ),
            (
                constraints.empty_as_none,
                code!(is_option()),
                "`empty_as_none` needs an `Option<T>`",
            ),
            (
                none_if.and_then(|it| it.own),
                code!(is_option()),
                "`none_if` needs an `Option<T>`",
            ),
        ];
        checks
            .into_iter()
            .filter_map(|(span, question, message)| {
                Some(self.assertion(span?, plan, question, message))
            })
            .collect()
    }

    fn record_assertions(&self, record: &Record) -> Vec<TokenStream> {
        let mut all: Vec<_> = record
            .fields
            .iter()
            .flat_map(|field| {
                self.constraint_assertions(&field.plan, &field.annotations.constraints, true)
            })
            .collect();
        all.extend(record.flattened.iter().map(|flattened| {
            let message = "only a struct or a map, without bounds, can be flattened; otherwise remove `flatten`";
            self.assertion(flattened.span, &flattened.plan, code!(can_flatten()), message)
        }));
        if let Some(last) = record.flattened.last() {
            let shape = self.record_shape(record);
            let rest = "a flattened map takes all other keys; remove the second map or `deny_unknown_fields`";
            all.push(self.objection(last.span, code!(const { #shape }.repeated_name())));
            all.push(assert(
                last.span,
                code!(const { #shape }.has_one_use_for_other_keys()),
                rest,
            ));
        }
        all
    }

    /// An assertion whose message is made by the runtime, which gives an `Option<Complaint>`.
    pub(super) fn objection(&self, span: Span, complaint: TokenStream) -> TokenStream {
        let private = &self.private;
        quote_spanned!(pointing_at(span)=> if let #private::Some(__value) = #complaint { ::core::panic!("{}", __value.as_str()) })
    }

    fn tag_assertions(&self, tag: &str, variant: &Variant) -> Vec<TokenStream> {
        // The names of a variant's own fields are checked by the macro.
        let Some(plan) = variant.plan().filter(
            |plan| !matches!(plan.core(), Plan::Record(record) if record.flattened.is_empty()),
        ) else {
            return Vec::new();
        };
        let object = "a variant beside a `tag` must be an object; name its fields, or add `content` to the enum";
        vec![
            self.assertion(variant.span, plan, code!(can_hold_tag()), object),
            self.assertion(
                variant.span,
                plan,
                code!(lacks_field(#tag)),
                "a field has the name of the `tag`; `rename` one of them",
            ),
        ]
    }

    /// Asks a plan's shape a question. An unsupported type has no shape to ask, and is reported elsewhere.
    fn assertion(
        &self,
        span: Span,
        plan: &Plan,
        question: TokenStream,
        message: &str,
    ) -> TokenStream {
        let shape = self.shape(plan, Link::Direct);
        let mut supported = Vec::new();
        plan.walk(&mut |plan| {
            if let Plan::Type(ty) | Plan::Convert { from: ty, .. } = plan {
                supported.push(self.item(ty, "IS_SUPPORTED"));
            }
        });
        assert(
            span,
            code!(#(!#supported ||)* const { #shape }.#question),
            message,
        )
    }
}

fn assert(span: Span, condition: TokenStream, message: &str) -> TokenStream {
    quote_spanned!(pointing_at(span)=> ::core::assert!(#condition, #message))
}
