use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(description = 1)]
    value: u8,
}

fn main() {}
