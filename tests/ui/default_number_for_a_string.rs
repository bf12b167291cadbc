use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(default = 10)]
    value: String,
}

fn main() {}
