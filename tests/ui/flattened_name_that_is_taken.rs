use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Paging {
    limit: u8,
}

#[derive(ToolParams)]
struct Call {
    limit: u8,
    #[serde(flatten)]
    paging: Paging,
}

fn main() {}
