use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(rename, max = "9")]
    a: u8,
    #[riffer(recover = "all")]
    b: u8,
}

fn main() {}
