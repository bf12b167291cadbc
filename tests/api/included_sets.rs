//! Tool sets within tool sets, names that need a stand-in, titles and hints.

use riffer_runtime::{Options, Provider, ToolParams, ToolSet, UnknownKeys};
use serde_json::json;

const READS: &str = "Reads a file.";

#[derive(Debug, PartialEq, ToolParams)]
struct Path {
    path: String,
}

#[derive(Debug, PartialEq, ToolSet)]
enum Files {
    #[riffer(rename = "files.read", description = READS, title = "Read a file", read_only, open_world = false)]
    Read(Path),
    #[riffer(flatten)]
    Trash(Trash),
    #[riffer(alias = "head", recover = "nothing", allow_unknown_fields)]
    Peek { lines: u8 },
}

#[derive(Debug, PartialEq, ToolSet)]
enum Trash {
    #[riffer(destructive, idempotent = true)]
    Purge { days: u8 },
}

#[derive(Debug, PartialEq, ToolSet)]
enum Call<T> {
    Ping,
    #[riffer(flatten, recover = "lossless", deny_unknown_fields)]
    Files(Files),
    #[riffer(flatten)]
    More(T),
    #[riffer(rename = "2fa")]
    Confirm,
}

#[derive(Debug, PartialEq, ToolSet)]
enum More {
    Wait {
        seconds: u8,
    },
    #[schemars(skip)]
    #[expect(dead_code)]
    Debug,
}

type All = Call<More>;

#[test]
fn included_tools_are_listed_in_place() {
    let names: Vec<_> = All::tools().iter().map(|tool| tool.name()).collect();
    assert_eq!(
        names,
        ["ping", "files.read", "purge", "peek", "wait", "2fa"]
    );
    assert!(All::from_call("debug", "{}").unwrap_err().is_unknown_tool());
    let error = All::from_call("purg", "{}").unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"unknown tool "purg", did you mean "purge"?"#
    );
}

#[test]
fn each_call_reaches_its_own_variant() {
    let calls = [
        ("ping", "{}", Call::Ping),
        (
            "files.read",
            r#"{"path": "a"}"#,
            Call::Files(Files::Read(Path { path: "a".into() })),
        ),
        (
            "purge",
            r#"{"days": 1}"#,
            Call::Files(Files::Trash(Trash::Purge { days: 1 })),
        ),
        (
            "peek",
            r#"{"lines": 2}"#,
            Call::Files(Files::Peek { lines: 2 }),
        ),
        (
            "wait",
            r#"{"seconds": 3}"#,
            Call::More(More::Wait { seconds: 3 }),
        ),
        ("2fa", "{}", Call::Confirm),
    ];
    for (name, arguments, call) in calls {
        assert_eq!(call.name(), name);
        assert_eq!(All::from_call(name, arguments).unwrap(), call);
    }
    assert_eq!(
        All::from_call("head", r#"{"lines": 2}"#).unwrap().name(),
        "peek"
    );
}

#[test]
fn attributes_on_an_inclusion_hold_for_tools_without_their_own() {
    let reads = |name, arguments| All::from_call(name, arguments).is_ok();
    assert!(reads("purge", r#"{"arguments": {"days": "1",}}"#));
    assert!(!reads("peek", r#"{"lines": "1"}"#));
    assert!(!reads("wait", r#"{"seconds": "1"}"#));

    let skip = Options::new().unknown_keys(UnknownKeys::Skip);
    let reads = |name, arguments| All::from_call_with(name, arguments, &skip).is_ok();
    assert!(!reads("purge", r#"{"days": 1, "why": 1}"#));
    assert!(!reads("files.read", r#"{"path": "a", "why": 1}"#));
    assert!(reads("peek", r#"{"lines": 1, "why": 1}"#));
    assert!(reads("wait", r#"{"seconds": 1, "why": 1}"#));
}

#[test]
fn a_call_by_a_stand_in_is_no_recovery() {
    let tools = All::tools();
    assert_eq!(
        tools[1].definition(Provider::Anthropic)["name"],
        "files_read"
    );
    assert_eq!(tools[5].definition(Provider::Gemini)["name"], "_2fa");
    for (stand_in, arguments, name) in [
        ("files_read", r#"{"path": "a"}"#, "files.read"),
        ("_2fa", "{}", "2fa"),
    ] {
        let parsed = All::from_call_with(stand_in, arguments, &Options::new()).unwrap();
        assert_eq!((parsed.value.name(), parsed.recoveries), (name, vec![]));
    }
}

#[test]
fn only_mcp_is_told_the_title_and_hints() {
    let tools = All::tools();
    let expected = json!({
        "name": "files.read",
        "title": "Read a file",
        "description": READS,
        "inputSchema": Path::schema(),
        "annotations": {"readOnlyHint": true, "openWorldHint": false},
    });
    assert_eq!(tools[1].definition(Provider::Mcp), expected);
    assert_eq!(
        tools[2].definition(Provider::Mcp)["annotations"],
        json!({"destructiveHint": true, "idempotentHint": true})
    );
    assert_eq!(tools[0].definition(Provider::Mcp).get("annotations"), None);
    let expected =
        json!({"name": "files_read", "description": READS, "input_schema": Path::schema()});
    assert_eq!(tools[1].definition(Provider::Anthropic), expected);
}
