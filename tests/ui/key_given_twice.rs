use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 1, min = 2)]
    value: u8,
}

fn main() {}
