use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Paging {
    limit: u8,
}

#[derive(ToolParams)]
struct Call {
    limit: u8,
    #[serde(flatten)]
    maybe: Option<Paging>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(ToolParams)]
#[serde(tag = "limit")]
enum Step {
    Page(Paging),
    Say(String),
}

fn main() {}
