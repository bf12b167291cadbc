use riffer_runtime::ToolParams;

#[derive(ToolParams)]
enum Never {}

fn main() {}
