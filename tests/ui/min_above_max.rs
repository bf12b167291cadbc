use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 10, max = 1)]
    value: u8,
}

fn main() {}
