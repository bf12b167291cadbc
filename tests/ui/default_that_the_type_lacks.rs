use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[serde(default)]
    value: Mode,
}

#[derive(ToolParams)]
enum Mode {
    Fast,
}

fn main() {}
