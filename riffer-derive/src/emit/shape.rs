//! A plan's `&'static Shape`.
//!
//! Shapes nest only through struct literals, never as a function's argument, so that they live on in any constant.

use proc_macro2::TokenStream;

use super::emitter::{Emitter, named};
use crate::model::{Annotations, Enum, Field, Names, Plan, Record, Settings, Tagging, Variant};

/// How a shape refers to another type's.
#[derive(Clone, Copy)]
pub(super) enum Link {
    /// By value, for a type that reads the same JSON value. A cycle of these could never end, and does not compile.
    Direct,
    /// Through a function, for a type one level further in.
    Lazy,
}

impl Emitter<'_> {
    pub(super) fn shape(&self, plan: &Plan, link: Link) -> TokenStream {
        let private = &self.private;
        match (plan, link) {
            (Plan::Type(ty) | Plan::Convert { from: ty, .. }, Link::Direct) => {
                self.item(ty, "__SHAPE")
            }
            (Plan::Type(ty) | Plan::Convert { from: ty, .. }, Link::Lazy) => {
                let shape = self.item(ty, "__shape");
                code!(&#private::Shape::Lazy(#shape))
            }
            (
                Plan::Foreign {
                    ty,
                    with,
                    schema_override,
                },
                _,
            ) => {
                let convert = self.foreign_convert(ty, with.as_ref());
                let schema_override = self.schema_override(schema_override.as_ref());
                let members = code! {
                    takes_null: || #private::takes_null::<#ty>(#convert),
                    reads_plain_option: |__value| #private::reads_plain_option::<#ty>(#convert, __value),
                    schema_override: #schema_override,
                };
                code!(&#private::Shape::Foreign(&#private::Foreign { #members }))
            }
            (Plan::Check(inner, _) | Plan::Construct(inner, _), _) => self.shape(inner, link),
            (Plan::Annotated(inner, annotations), _) => {
                self.annotated_shape(inner, annotations, link)
            }
            (Plan::Record(record), _) => self.record_shape(record),
            (Plan::Enum(of), _) => self.enum_shape(of),
        }
    }

    fn annotated_shape(&self, inner: &Plan, annotations: &Annotations, link: Link) -> TokenStream {
        let private = &self.private;
        let name = annotations
            .name
            .as_ref()
            .map(|name| code!(name: #private::Some((#name, #private::type_name::<Self>)),));
        let members = self.annotation_members(annotations);
        let inner = self.shape(inner, link);
        let members = code!(#name #members inner: #inner);
        code!(&#private::Shape::Annotated(&#private::Annotated { #members, ..#private::Annotated::NONE }))
    }

    /// The members that `Annotated` and `Field` have in common.
    fn annotation_members(&self, annotations: &Annotations) -> TokenStream {
        let private = &self.private;
        let description = annotations.description.iter();
        let rules = self.rules(&annotations.constraints).into_iter();
        let extras = self.extras(&annotations.extras).into_iter();
        let settings = self.settings_members(annotations.settings);
        code! {
            #(description: #description,)*
            #(rules: #private::Some(#rules),)*
            #(extras: #extras,)*
            #settings
        }
    }

    pub(super) fn settings_members(&self, settings: Settings) -> TokenStream {
        let Self {
            private, runtime, ..
        } = self;
        let verbatim = settings.verbatim.then(|| code!(verbatim: true,));
        let level = settings.level.map(named).into_iter();
        let unknown_keys = settings.unknown_keys.map(named).into_iter();
        code! {
            #verbatim
            #(level: #private::Some(#runtime::Recover::#level),)*
            #(unknown_keys: #private::Some(#private::UnknownFields::#unknown_keys),)*
        }
    }

    pub(super) fn record_shape(&self, record: &Record) -> TokenStream {
        let private = &self.private;
        let unit = record.unit;
        let unknown_keys = self.option(
            record
                .unknown_keys
                .map(named)
                .map(|name| code!(#private::UnknownFields::#name)),
        );
        let fields = record
            .fields
            .iter()
            .map(|field| self.field_shape(record, field));
        let flattened = record.flattened.iter().map(|flattened| {
            let position = flattened.position;
            let shape = self.shape(&flattened.plan, Link::Direct);
            code!(#private::Flattened { position: #position, shape: #shape })
        });
        code! {
            &#private::Shape::Record(&#private::Record {
                fields: &[#(#fields),*],
                flattened: &[#(#flattened),*],
                unknown_keys: #unknown_keys,
                unit: #unit,
            })
        }
    }

    fn field_shape(&self, record: &Record, field: &Field) -> TokenStream {
        let private = &self.private;
        let Names { name, aliases } = &field.names;
        let shape = self.shape(&field.plan, Link::Lazy);
        let is_optional = match &field.plan {
            _ if field.default.is_some() => None,
            Plan::Type(ty) => Some(self.item(ty, "__is_optional")),
            plan => self.absent(plan).map(|absent| code!(|| #absent.is_some())),
        };
        let is_optional = is_optional.into_iter();
        let aliases = (!aliases.is_empty()).then(|| code!(aliases: &[#(#aliases),*],));
        let has_default = field.default.is_some().then(|| code!(has_default: true,));
        let default = self.default_value(record, field).into_iter();
        let members = self.annotation_members(&field.annotations);
        let members = code!(#aliases #(is_optional: #is_optional,)* #has_default #(default: #default,)* #members);
        code!(#private::Field { #members shape: #shape, ..#private::Field::new(#name) })
    }

    fn enum_shape(&self, of: &Enum) -> TokenStream {
        let private = &self.private;
        // In `{"Not": ...}` the payload is one level further in, so it may be the enum itself.
        let link = if let Tagging::External = of.tagging {
            Link::Lazy
        } else {
            Link::Direct
        };
        let variants = of
            .variants
            .iter()
            .map(|variant| self.variant_shape(variant, link));
        let tag = self.option(match &of.tagging {
            Tagging::Untagged => return code!(&#private::Shape::Untagged(&[#(#variants),*])),
            Tagging::External => None,
            Tagging::Internal(tag) | Tagging::Adjacent { tag, .. } => Some(tag),
        });
        let other = self.option(of.other);
        let members = code!(tag: #tag,  variants: &[#(#variants),*], other: #other);
        code!(&#private::Shape::Enum(&#private::Enum { #members }))
    }

    pub(super) fn variant_shape(&self, variant: &Variant, link: Link) -> TokenStream {
        let private = &self.private;
        let Names { name, aliases } = &variant.names;
        let description = variant.description.clone().unwrap_or_else(|| code!(""));
        let payload = self.option(variant.plan().map(|plan| self.shape(plan, link)));
        let extras = self
            .extras(&variant.extras)
            .unwrap_or_else(|| code!(&#private::Extras::NONE));
        let members = code!(description: #description, extras: #extras, payload: #payload);
        code!(#private::Variant { name: #name, aliases: &[#(#aliases),*], #members })
    }
}
