use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(minimum = 1)]
    value: u8,
}

fn main() {}
