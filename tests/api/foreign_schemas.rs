//! An untrusted schema in the plain subset.

use riffer_runtime::Provider;
use riffer_runtime::dynamic::Tool;
use serde_json::{Value, json};

fn adapted(schema: Value) -> Value {
    Tool::new("run", "", &schema)
        .unwrap()
        .definition(Provider::Mcp)["inputSchema"]
        .take()
}

#[track_caller]
fn check(given: Value, expected: Value) {
    assert_eq!(
        adapted(json!({"properties": {"a": given}}))["properties"]["a"],
        expected
    );
}

#[test]
fn every_choice_becomes_any_of() {
    let or_null =
        json!({"anyOf": [{"type": "string", "minLength": 1}, {"type": "null"}], "default": null});
    check(
        json!({"type": ["string", "null"], "minLength": 1, "default": null}),
        or_null.clone(),
    );
    check(
        json!({"type": "string", "nullable": true, "minLength": 1, "default": null}),
        or_null.clone(),
    );
    check(
        json!({"oneOf": [{"type": "string", "minLength": 1}, {"not": {}}, {"type": "null"}], "default": null}),
        or_null,
    );
    check(
        json!({"type": ["string", "null"], "enum": ["x", 1]}),
        json!({"type": "string", "enum": ["x"]}),
    );
    check(json!({"const": 1}), json!({"enum": [1]}));
}

#[test]
fn what_holds_together_is_merged() {
    check(
        json!({"allOf": [{"type": ["number", "string"]}, {"type": "integer", "minimum": 1}, {"minimum": 0}]}),
        json!({"type": "integer", "minimum": 1}),
    );
    check(
        json!({"type": "string", "anyOf": [{"format": "ipv4"}, {"format": "ipv6"}]}),
        json!({"anyOf": [{"type": "string", "format": "ipv4"}, {"type": "string", "format": "ipv6"}]}),
    );
    check(
        json!({"allOf": [{"properties": {"x": true}, "additionalProperties": false}, {"properties": {"y": true}}]}),
        json!({"properties": {"x": {}}, "additionalProperties": false}),
    );
    check(
        json!({"pattern": "a", "allOf": [{"pattern": "b"}]}),
        json!({"pattern": "a", "description": "pattern: b"}),
    );
}

#[test]
fn older_spellings_are_renewed() {
    check(
        json!({"minimum": 0, "exclusiveMinimum": true}),
        json!({"exclusiveMinimum": 0}),
    );
    check(
        json!({"type": "integer", "format": "uint32"}),
        json!({"type": "integer"}),
    );
    check(
        json!({"type": "array", "items": [{"type": "string"}, true], "additionalItems": false}),
        json!({"type": "array", "prefixItems": [{"type": "string"}, {}], "items": {}, "maxItems": 2}),
    );
    check(
        json!({"type": "array", "prefixItems": [{"type": "number"}, {"type": "number"}], "maxItems": 2}),
        json!({"type": "array", "items": {"type": "number"}, "maxItems": 2}),
    );
}

#[test]
fn the_rest_is_described_and_no_type_is_invented() {
    check(
        json!({"type": "any", "description": "A value."}),
        json!({"description": "A value.\n\ntype: any"}),
    );
    check(
        json!({"type": "array"}),
        json!({"type": "array", "items": {}}),
    );
    check(
        json!({"$ref": "other.json", "not": {"const": 1}}),
        json!({"description": r#"$ref: other.json, not: {"const":1}"#}),
    );
    check(
        json!({"pattern": "(?i)a", "maximum": u64::MAX}),
        json!({"description": "maximum: 18446744073709551615, pattern: (?i)a"}),
    );
    check(
        json!({"patternProperties": {"^x": {"type": "string"}}, "additionalProperties": false}),
        json!({"additionalProperties": {"type": "string"}, "description": "keys may match ^x"}),
    );
}

#[test]
fn data_that_looks_like_a_schema_is_left_alone() {
    let data = json!({"$ref": "#", "$notes": ["x"], "type": ["string", "null"]});
    let schema = json!({"default": data, "enum": [data], "properties": {"$notes": {}, "oneOf": {}, "$patch": {}}});
    check(schema.clone(), schema);
}

#[test]
fn references_are_inlined_unless_they_recur() {
    let given = json!({
        "$ref": "#/definitions/a~1b%20c",
        "definitions": {
            "a/b c": {"type": "object", "properties": {"id": {"$ref": "#/$defs/Id", "description": "Whose."}, "next": {"$ref": "#/definitions/a~1b c"}}},
        },
        "$defs": {"Id": {"type": "integer", "description": "An id."}, "Unused": {}},
    });
    let id = json!({"type": "integer", "description": "Whose.\n\nAn id."});
    let properties = json!({"id": id, "next": {"$ref": "#/$defs/a_b_c"}});
    let defs = json!({"a_b_c": {"type": "object", "properties": properties}});
    assert_eq!(
        adapted(given),
        json!({"type": "object", "properties": properties, "$defs": defs})
    );
    check(json!({"$ref": "#/properties/a"}), json!({}));
}

#[test]
fn draft_7_ignores_what_stands_beside_a_reference() {
    let mut given =
        json!({"properties": {"a": {"minimum": 1}, "b": {"$ref": "#/properties/a", "maximum": 2}}});
    assert_eq!(
        adapted(given.clone())["properties"]["b"],
        json!({"minimum": 1, "maximum": 2})
    );
    given["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    assert_eq!(adapted(given)["properties"]["b"], json!({"minimum": 1}));
}

#[test]
fn a_choice_at_the_root_becomes_one_object() {
    let text = json!({"type": "string"});
    let properties = json!({"id": text, "name": text});
    let given = json!({"type": "object", "properties": properties, "oneOf": [{"required": ["id"]}, {"required": ["name"]}]});
    let description = "Takes one of:\n- id, name (optional).\n- id (optional), name.";
    assert_eq!(
        adapted(given),
        json!({"type": "object", "properties": properties, "description": description})
    );

    let branch = |op: &str, key: &str| json!({"properties": {"op": {"const": op}, key: text}, "required": ["op"], "additionalProperties": false});
    let merged = adapted(json!({"anyOf": [branch("get", "x"), branch("put", "y")]}));
    assert_eq!(
        merged["properties"],
        json!({"op": {"enum": ["get", "put"]}, "x": text, "y": text})
    );
    assert_eq!(
        (&merged["required"], &merged["additionalProperties"]),
        (&json!(["op"]), &json!(false))
    );
    assert_eq!(
        merged["description"],
        "Takes one of:\n- op: \"get\", x (optional).\n- op: \"put\", y (optional)."
    );
}

#[test]
fn in_strict_mode_a_root_that_names_no_keys_takes_none() {
    let strict = |schema: Value| {
        Tool::new("run", "", &schema)
            .unwrap()
            .strict_definition(Provider::Anthropic)
    };
    let closed = json!({"type": "object", "properties": {}, "additionalProperties": false});
    assert_eq!(
        strict(json!({"type": "object"})).unwrap()["input_schema"],
        closed
    );
    assert!(strict(json!({"type": "object", "additionalProperties": true})).is_err());
    assert!(strict(json!({"type": "object", "properties": {"a": {"type": "object"}}})).is_err());
}

#[test]
fn the_reader_and_the_definition_agree_on_a_keyword_that_depends_on_its_neighbour() {
    let unchecked = |schema: &Value| {
        Tool::new("run", "", schema)
            .unwrap()
            .schema()
            .unchecked()
            .to_vec()
    };

    let closed = json!({"additionalProperties": false, "patternProperties": {}});
    check(closed.clone(), json!({"additionalProperties": false}));
    assert_eq!(unchecked(&closed), [""; 0]);

    let unknown = json!({"additionalProperties": false, "properties": []});
    check(
        unknown.clone(),
        json!({"description": "additionalProperties: false, properties: []"}),
    );
    assert_eq!(
        unchecked(&unknown),
        ["/additionalProperties", "/properties"]
    );

    let tuple = json!({"items": false, "prefixItems": 1});
    check(
        tuple.clone(),
        json!({"description": "items: false, prefixItems: 1"}),
    );
    assert_eq!(unchecked(&tuple), ["/items", "/prefixItems"]);

    let patterned =
        json!({"additionalProperties": false, "patternProperties": {"^a": {"multipleOf": 2}}});
    assert_eq!(
        unchecked(&patterned),
        ["/additionalProperties", "/patternProperties"]
    );
}

#[test]
fn a_described_keyword_keeps_no_reference_to_a_definition_that_is_gone() {
    let described = |property: Value| {
        let defs = json!({
            "Key": {"enum": ["a", "b"]},
            "List": {"items": {"$ref": "#/$defs/List"}},
        });
        let schema = adapted(json!({"properties": {"a": property}, "$defs": defs}));
        assert_eq!(schema.get("$defs"), None);
        schema["properties"]["a"]["description"].clone()
    };
    let key = json!({"$ref": "#/$defs/Key"});
    assert_eq!(
        described(json!({"propertyNames": key})),
        r#"propertyNames: {"enum":["a","b"]}"#
    );
    assert_eq!(
        described(json!({"not": {"anyOf": [key, {"const": key}]}})),
        r##"not: {"anyOf":[{"enum":["a","b"]},{"const":{"$ref":"#/$defs/Key"}}]}"##
    );
    assert_eq!(
        described(json!({"contains": {"$ref": "#/$defs/Key", "maxLength": 1}})),
        r#"contains: {"allOf":[{"enum":["a","b"]},{"maxLength":1}]}"#
    );
    assert_eq!(
        described(json!({"not": {"$ref": "#/$defs/List"}})),
        r#"not: {"items":{"description":"like List"}}"#
    );
}
