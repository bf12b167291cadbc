use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(rename = "x")]
    #[serde(rename = "y")]
    value: u8,
}

fn main() {}
