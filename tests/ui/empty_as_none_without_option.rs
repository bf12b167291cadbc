use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(empty_as_none)]
    value: bool,
}

fn main() {}
