use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(skip)]
    value: u8,
}

fn main() {}
