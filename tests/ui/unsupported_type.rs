use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    value: std::time::Duration,
}

fn main() {}
