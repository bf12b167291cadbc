use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(skip)]
    #[riffer(min = 1)]
    value: u8,
}

fn main() {}
