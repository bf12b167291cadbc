use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(one_or_many = true)]
    value: Vec<u8>,
}

fn main() {}
