use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[riffer(rename_all = "camel")]
struct Call {
    value: u8,
}

fn main() {}
