use riffer_runtime::{ToolParams, ToolSet};

#[derive(ToolParams)]
enum Mode {
    Fast,
}

#[derive(ToolSet)]
enum Call {
    Delete(Vec<u32>),
    SetMode(Mode),
    Move(u8, u8),
}

fn main() {}
