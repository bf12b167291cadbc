use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Paging {
    limit: u8,
}

#[derive(ToolParams)]
#[serde(tag = "limit")]
enum Step {
    Page(Paging),
}

fn main() {}
