use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(max = "9")]
    value: u8,
}

fn main() {}
