use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(serde, try_from = u8)]
    value: u32,
}

fn main() {}
