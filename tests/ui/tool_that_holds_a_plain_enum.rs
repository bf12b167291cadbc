use riffer_runtime::{ToolParams, ToolSet};

#[derive(ToolParams)]
enum Mode {
    Fast,
}

#[derive(ToolSet)]
enum Call {
    SetMode(Mode),
}

fn main() {}
