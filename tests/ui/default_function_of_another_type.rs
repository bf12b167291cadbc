use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(default = "text")]
    value: u8,
}

fn text() -> String {
    String::new()
}

fn main() {}
