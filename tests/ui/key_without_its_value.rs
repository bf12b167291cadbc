use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(rename)]
    value: u8,
}

fn main() {}
