use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(read_only)]
    value: u8,
}

fn main() {}
