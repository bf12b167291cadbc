use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(transparent)]
struct Two(u8, u8);

fn main() {}
