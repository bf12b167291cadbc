use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(tag = "kind")]
enum Step {
    Say(String),
}

fn main() {}
