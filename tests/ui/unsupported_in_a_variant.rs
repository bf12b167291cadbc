use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(tag = "kind")]
enum Step {
    Wait(std::time::Duration),
}

fn main() {}
