use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(default)]
    value: std::time::Duration,
}

fn main() {}
