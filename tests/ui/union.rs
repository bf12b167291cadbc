use riffer_runtime::ToolParams;

#[derive(ToolParams)]
union Bits {
    int: u32,
}

fn main() {}
