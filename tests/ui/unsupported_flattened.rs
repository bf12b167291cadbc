use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(flatten)]
    value: std::time::Duration,
}

fn main() {}
