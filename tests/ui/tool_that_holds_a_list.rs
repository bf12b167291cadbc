use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    Delete(Vec<u32>),
}

fn main() {}
