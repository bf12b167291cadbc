//! The derives work wherever they are put.

use riffer_runtime::{ToolParams, ToolSet};

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed {
    #![no_implicit_prelude]
    #![forbid(
        unused_qualifications,
        unused_variables,
        unused_mut,
        trivial_casts,
        trivial_numeric_casts,
        unreachable_patterns
    )]
    #![forbid(
        non_snake_case,
        unused_parens,
        unused_braces,
        elided_lifetimes_in_paths,
        single_use_lifetimes,
        unused_results,
        unused_imports
    )]

    pub mod renamed {
        pub use ::riffer_runtime::*;
    }

    struct Option;
    struct Result;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct Default;
    struct From;
    struct usize;
    struct str;
    struct f64;
    mod core {}
    mod std {}
    mod riffer_runtime {}
    const source: u8 = 0;
    const at: u8 = 0;
    const value: u8 = 0;
    macro_rules! assert {
        () => {};
    }
    macro_rules! concat {
        () => {};
    }

    const LIMIT: ::core::primitive::f64 = 9.0;

    fn fine(_: &u8) -> ::core::result::Result<(), &'static ::core::primitive::str> {
        ::core::result::Result::Ok(())
    }

    /// Two
    /// lines.
    #[derive(renamed::ToolParams)]
    #[riffer(crate = renamed)]
    pub struct Args<T>
    where
        T: ::core::marker::Copy,
    {
        #[riffer(default = 1, min = 1, max = LIMIT, check = fine)]
        pub count: u8,
        #[riffer(pattern = "a", default = "a")]
        pub text: ::std::string::String,
        #[serde(flatten)]
        pub inner: Inner,
        pub item: ::core::option::Option<Choice<T>>,
    }

    #[derive(renamed::ToolParams)]
    #[riffer(crate = "renamed", none_if = [""])]
    pub struct Inner {
        #[riffer(serde)]
        private: ::core::option::Option<u8>,
        #[serde(default)]
        #[schemars(description = ::core::stringify!(Mode), example = "word", extend("x-a" = {"b": [LIMIT]}))]
        mode: Mode,
        #[serde(default)]
        #[schemars(with = "f32", range(min = 1, max = LIMIT), pattern("a"), inner(email), title = "Size")]
        size: Size,
    }

    #[derive(::core::default::Default, renamed::ToolParams)]
    #[riffer(crate = renamed)]
    enum Mode {
        #[default]
        Only,
    }

    #[derive(::core::default::Default, renamed::ToolParams)]
    #[riffer(crate = renamed)]
    struct Size(u8);

    #[derive(renamed::ToolParams)]
    #[riffer(crate = renamed)]
    #[serde(tag = "t", content = "c")]
    pub enum Choice<T> {
        Ok(T),
        Err { code: u8 },
        None,
    }

    #[derive(renamed::ToolSet)]
    #[riffer(crate = renamed)]
    pub enum Call {
        Run(Args<bool>),
        #[riffer(flatten, deny_unknown_fields)]
        More(More),
    }

    #[derive(renamed::ToolSet)]
    #[riffer(crate = renamed)]
    pub enum More {
        #[riffer(rename = "net.ping", title = "Ping", read_only)]
        Ping,
    }
}

#[test]
fn without_the_prelude_and_with_its_names_shadowed() {
    let Ok(shadowed::Call::Run(args)) =
        shadowed::Call::from_call("run", r#"{"item": {"t": "Ok", "c": true}}"#)
    else {
        panic!()
    };
    assert!(matches!(
        args,
        shadowed::Args {
            count: 1,
            item: Some(shadowed::Choice::Ok(true)),
            ..
        }
    ));
}

#[test]
fn inside_a_macro() {
    macro_rules! params {
        ($name:ident, $field:ident: $type:ty = $default:expr, $max:expr, $check:path, $rename:literal, $doc:expr) => {
            #[doc = $doc]
            #[derive(ToolParams)]
            struct $name {
                #[riffer(default = $default, max_len = $max, check = $check, rename = $rename)]
                $field: $type,
                other: Option<$type>,
            }
        };
    }
    fn fine(_: &str) -> Result<(), String> {
        Ok(())
    }
    params!(Args, source: String = "none", 4, fine, "from", concat!("Made by ", "a macro."));
    let args = Args::from_json("{}").unwrap();
    assert_eq!((args.source.as_str(), args.other), ("none", None));
    assert_eq!(Args::schema()["description"], "Made by a macro.");
    assert_eq!(
        Args::schema()["properties"]["from"],
        serde_json::json!({"type": "string", "maxLength": 4, "default": "none"})
    );
}

#[test]
fn a_public_type_with_private_field_types() {
    mod api {
        #[derive(Debug, PartialEq, riffer_runtime::ToolParams)]
        struct Hidden(u8);
        #[derive(Debug, PartialEq, riffer_runtime::ToolParams)]
        pub struct Open(Hidden);
    }
    assert_eq!(
        format!("{:?}", api::Open::from_json("1").unwrap()),
        "Open(Hidden(1))"
    );
}
