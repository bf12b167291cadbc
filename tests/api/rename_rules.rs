use riffer_runtime::ToolParams;
use serde::Serialize;
use serde_json::to_value;

macro_rules! names_match_serde {
    ($($test:ident = $rule:literal)*) => {$(
        #[test]
        #[allow(non_snake_case, non_camel_case_types, clippy::upper_case_acronyms)]
        fn $test() {
            #[derive(Debug, Default, PartialEq, Serialize, ToolParams)]
            #[serde(rename_all = $rule, deny_unknown_fields)]
            struct Fields { a: u8, two_words: u8, line_1: u8, x2y: u8, _lead: u8, trail_: u8, dou__ble: u8, r#type: u8, mixedCase: u8, größe_ü: u8 }
            #[derive(Debug, PartialEq, Serialize, ToolParams)]
            #[serde(rename_all = $rule)]
            enum Variants { A, TwoWords, HTTPGet, V2Beta, Snake_Case, lower, r#Match, GrößeÜ }

            assert_eq!(Fields::from_value(&to_value(Fields::default()).unwrap()).unwrap(), Fields::default());
            use Variants::*;
            let all = vec![A, TwoWords, HTTPGet, V2Beta, Snake_Case, lower, Match, GrößeÜ];
            assert_eq!(Variants::schema()["enum"], to_value(&all).unwrap());
            assert_eq!(Vec::<Variants>::from_value(&to_value(&all).unwrap()).unwrap(), all);
        }
    )*};
}

names_match_serde! {
    lower_case = "lowercase" upper_case = "UPPERCASE" pascal_case = "PascalCase" camel_case = "camelCase"
    snake_case = "snake_case" screaming_snake_case = "SCREAMING_SNAKE_CASE"
    kebab_case = "kebab-case" screaming_kebab_case = "SCREAMING-KEBAB-CASE"
}
