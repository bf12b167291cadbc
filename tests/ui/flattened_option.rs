use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Paging {
    limit: u8,
}

#[derive(ToolParams)]
struct Call {
    #[serde(flatten)]
    paging: Option<Paging>,
}

fn main() {}
