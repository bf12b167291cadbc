use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(schema = describe)]
    value: u8,
}

fn main() {}
