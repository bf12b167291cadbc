use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(default = 1.5)]
    value: u8,
}

fn main() {}
