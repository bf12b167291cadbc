use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 1, max = 9)]
    value: std::time::Duration,
}

fn main() {}
