use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(default = 1.5)]
    count: u8,
    #[riffer(default = 10)]
    name: String,
    #[riffer(default = "fast")]
    mode: Mode,
}

#[derive(ToolParams)]
enum Mode {
    Fast,
}

fn main() {}
