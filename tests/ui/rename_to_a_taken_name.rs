use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(rename_all = "camelCase")]
struct Call {
    page_size: u8,
    #[riffer(rename = "pageSize")]
    limit: u8,
}

fn main() {}
