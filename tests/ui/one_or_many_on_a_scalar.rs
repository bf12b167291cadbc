use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(one_or_many)]
    value: bool,
}

fn main() {}
