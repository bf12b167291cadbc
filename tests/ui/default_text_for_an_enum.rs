use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(default = "fast")]
    value: Mode,
}

#[derive(ToolParams)]
enum Mode {
    Fast,
}

fn main() {}
