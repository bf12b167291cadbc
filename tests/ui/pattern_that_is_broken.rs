use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(pattern = "(a")]
    value: String,
}

fn main() {}
