use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(tag = "t", untagged)]
enum Step {
    Go,
}

fn main() {}
