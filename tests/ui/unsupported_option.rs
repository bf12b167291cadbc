use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    value: Option<std::time::Duration>,
}

fn main() {}
