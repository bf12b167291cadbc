use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(none_if = [""])]
    value: String,
}

fn main() {}
