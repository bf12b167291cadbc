use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(serde, none_if = [""])]
    value: String,
}

fn main() {}
