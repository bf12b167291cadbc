use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(rename_all = "camelCase")]
struct Call {
    page_size: u8,
    #[riffer(rename = "pageSize")]
    limit: u8,
    #[serde(alias = "pageSize")]
    count: u8,
}

#[derive(ToolParams)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Step {
    Go { kind: u8 },
    GO,
}

fn main() {}
