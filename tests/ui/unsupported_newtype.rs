use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Wait(std::time::Duration);

fn main() {}
