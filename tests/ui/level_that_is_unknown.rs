use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(recover = "all")]
    value: u8,
}

fn main() {}
