use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min_len = 2, max_len = 1)]
    value: String,
}

fn main() {}
