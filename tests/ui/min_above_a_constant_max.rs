use riffer_runtime::ToolParams;

const LIMIT: u8 = 5;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 9, max = LIMIT)]
    value: u8,
}

fn main() {}
