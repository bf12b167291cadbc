use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    timeout: std::time::Duration,
    files: Vec<std::fs::File>,
}

fn main() {}
