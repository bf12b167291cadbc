use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 300)]
    value: u8,
}

fn main() {}
