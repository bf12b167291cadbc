use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    Move(u8, u8),
}

fn main() {}
