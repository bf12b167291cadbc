use riffer_runtime::ToolSet;

#[derive(ToolSet)]
struct NotAnEnum;

fn main() {}
