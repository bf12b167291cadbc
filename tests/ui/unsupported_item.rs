use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    value: Vec<std::fs::File>,
}

fn main() {}
