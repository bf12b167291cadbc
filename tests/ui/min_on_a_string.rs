use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 1)]
    value: String,
}

fn main() {}
