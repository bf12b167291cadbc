//! The checks that run at compile time stay within the compiler's limits for very wide types.

#![expect(dead_code, reason = "the fields are only read into")]

use riffer_runtime::ToolParams;

macro_rules! part {
    ($name:ident: $($field:ident)*) => {
        #[derive(ToolParams)]
        struct $name { $($field: Option<bool>,)* }
    };
}

part! { First:
    first_00 first_01 first_02 first_03 first_04 first_05 first_06 first_07 first_08 first_09
    first_10 first_11 first_12 first_13 first_14 first_15 first_16 first_17 first_18 first_19
    first_20 first_21 first_22 first_23 first_24 first_25 first_26 first_27 first_28 first_29
    first_30 first_31 first_32 first_33 first_34 first_35 first_36 first_37 first_38 first_39
    first_40 first_41 first_42 first_43 first_44 first_45 first_46 first_47 first_48 first_49
    first_50 first_51 first_52 first_53 first_54 first_55 first_56 first_57 first_58 first_59
    first_60 first_61 first_62 first_63 first_64 first_65 first_66 first_67 first_68 first_69
    first_70 first_71 first_72 first_73 first_74 first_75 first_76 first_77 first_78 first_79
    first_80 first_81 first_82 first_83 first_84 first_85 first_86 first_87 first_88 first_89
    first_90 first_91 first_92 first_93 first_94 first_95 first_96 first_97 first_98 first_99
}
part! { Second:
    second_00 second_01 second_02 second_03 second_04 second_05 second_06 second_07 second_08 second_09
    second_10 second_11 second_12 second_13 second_14 second_15 second_16 second_17 second_18 second_19
    second_20 second_21 second_22 second_23 second_24 second_25 second_26 second_27 second_28 second_29
    second_30 second_31 second_32 second_33 second_34 second_35 second_36 second_37 second_38 second_39
    second_40 second_41 second_42 second_43 second_44 second_45 second_46 second_47 second_48 second_49
    second_50 second_51 second_52 second_53 second_54 second_55 second_56 second_57 second_58 second_59
    second_60 second_61 second_62 second_63 second_64 second_65 second_66 second_67 second_68 second_69
    second_70 second_71 second_72 second_73 second_74 second_75 second_76 second_77 second_78 second_79
    second_80 second_81 second_82 second_83 second_84 second_85 second_86 second_87 second_88 second_89
    second_90 second_91 second_92 second_93 second_94 second_95 second_96 second_97 second_98 second_99
}
part! { Third:
    third_00 third_01 third_02 third_03 third_04 third_05 third_06 third_07 third_08 third_09
    third_10 third_11 third_12 third_13 third_14 third_15 third_16 third_17 third_18 third_19
    third_20 third_21 third_22 third_23 third_24 third_25 third_26 third_27 third_28 third_29
    third_30 third_31 third_32 third_33 third_34 third_35 third_36 third_37 third_38 third_39
    third_40 third_41 third_42 third_43 third_44 third_45 third_46 third_47 third_48 third_49
    third_50 third_51 third_52 third_53 third_54 third_55 third_56 third_57 third_58 third_59
    third_60 third_61 third_62 third_63 third_64 third_65 third_66 third_67 third_68 third_69
    third_70 third_71 third_72 third_73 third_74 third_75 third_76 third_77 third_78 third_79
    third_80 third_81 third_82 third_83 third_84 third_85 third_86 third_87 third_88 third_89
    third_90 third_91 third_92 third_93 third_94 third_95 third_96 third_97 third_98 third_99
}
part! { Fourth:
    fourth_00 fourth_01 fourth_02 fourth_03 fourth_04 fourth_05 fourth_06 fourth_07 fourth_08 fourth_09
    fourth_10 fourth_11 fourth_12 fourth_13 fourth_14 fourth_15 fourth_16 fourth_17 fourth_18 fourth_19
    fourth_20 fourth_21 fourth_22 fourth_23 fourth_24 fourth_25 fourth_26 fourth_27 fourth_28 fourth_29
    fourth_30 fourth_31 fourth_32 fourth_33 fourth_34 fourth_35 fourth_36 fourth_37 fourth_38 fourth_39
    fourth_40 fourth_41 fourth_42 fourth_43 fourth_44 fourth_45 fourth_46 fourth_47 fourth_48 fourth_49
    fourth_50 fourth_51 fourth_52 fourth_53 fourth_54 fourth_55 fourth_56 fourth_57 fourth_58 fourth_59
    fourth_60 fourth_61 fourth_62 fourth_63 fourth_64 fourth_65 fourth_66 fourth_67 fourth_68 fourth_69
    fourth_70 fourth_71 fourth_72 fourth_73 fourth_74 fourth_75 fourth_76 fourth_77 fourth_78 fourth_79
    fourth_80 fourth_81 fourth_82 fourth_83 fourth_84 fourth_85 fourth_86 fourth_87 fourth_88 fourth_89
    fourth_90 fourth_91 fourth_92 fourth_93 fourth_94 fourth_95 fourth_96 fourth_97 fourth_98 fourth_99
}

#[derive(ToolParams)]
struct Wide {
    #[serde(flatten)]
    first: First,
    #[serde(flatten)]
    second: Second,
    #[serde(flatten)]
    third: Third,
    #[serde(flatten)]
    fourth: Fourth,
}

#[test]
fn four_hundred_flattened_fields() {
    let wide = Wide::from_json(r#"{"first_00": true, "fourth_99": false}"#).unwrap();
    assert_eq!(
        (
            wide.first.first_00,
            wide.third.third_50,
            wide.fourth.fourth_99
        ),
        (Some(true), None, Some(false))
    );
    assert_eq!(Wide::schema()["properties"].as_object().unwrap().len(), 400);
}
