use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[riffer(min = 1)]
struct Call {
    value: u8,
}

fn main() {}
