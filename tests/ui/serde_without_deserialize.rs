use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(serde)]
    value: std::fs::File,
}

fn main() {}
