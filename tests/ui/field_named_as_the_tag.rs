use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(tag = "kind")]
enum Step {
    Go { kind: u8 },
}

fn main() {}
