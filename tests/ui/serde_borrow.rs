use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(borrow)]
    value: String,
}

fn main() {}
