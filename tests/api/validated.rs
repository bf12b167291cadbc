use riffer_runtime::{Lossless, ToolParams, Validated};
use serde_json::json;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, ToolParams)]
struct Tree {
    children: Vec<Tree>,
}

#[test]
fn deserializes_through_the_validator() {
    let tree: Validated<Tree> = serde_json::from_value(json!({"children": "[]"})).unwrap();
    assert_eq!(
        (format!("{tree:?}"), json!(tree)),
        ("Tree { children: [] }".into(), json!({"children": []}))
    );
    assert_eq!(tree.into_inner(), Validated::<Tree>::default().0);

    let bad = json!({"children": [1, {}]});
    let error = serde_json::from_value::<Validated<Tree>>(bad.clone()).unwrap_err();
    assert_eq!(
        error.to_string(),
        Tree::from_value(&bad).unwrap_err().feedback()
    );
}

#[test]
fn lossless_recovers_more_and_shows_the_signature() {
    let arguments = json!({"Children": ["{\"children\": []}"]});
    assert!(serde_json::from_value::<Validated<Tree>>(arguments.clone()).is_err());
    let Lossless(tree) = serde_json::from_value::<Lossless<Tree>>(arguments).unwrap();
    assert_eq!(tree.children, [Tree::default()]);

    let error = serde_json::from_value::<Lossless<Tree>>(json!({})).unwrap_err();
    assert_eq!(
        error.to_string(),
        Tree::from_json("{}").unwrap_err().feedback_with_signature()
    );
    assert_eq!(
        schemars::schema_for!(Lossless<Tree>),
        schemars::schema_for!(Validated<Tree>)
    );
}

#[test]
fn recursive_schemas_nested_in_a_schemars_type_still_resolve() {
    mod other {
        #[derive(PartialEq, riffer_runtime::ToolParams)]
        pub struct Tree {
            parent: Option<Box<Tree>>,
        }
    }
    let schema = schemars::schema_for!((Validated<Tree>, Validated<other::Tree>, Validated<Tree>))
        .to_value();
    assert_eq!(schema["$defs"].as_object().unwrap().len(), 2);
    let validator = jsonschema::validator_for(&schema).unwrap();
    let down = json!({"children": [{"children": []}]});
    let up = json!({"parent": {"parent": {}}});
    assert!(validator.is_valid(&json!([down, up, down])));
    assert!(!validator.is_valid(&json!([{"children": [up]}, up, down])));
    assert!(!validator.is_valid(&json!([down, {"parent": down}, down])));
}
