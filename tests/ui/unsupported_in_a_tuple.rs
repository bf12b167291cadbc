use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Wait(u8, std::time::Duration);

fn main() {}
