use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(max_len = 1)]
    value: Option<u8>,
}

fn main() {}
