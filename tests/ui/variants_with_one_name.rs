use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(rename_all = "lowercase")]
enum Step {
    Go,
    GO,
}

fn main() {}
