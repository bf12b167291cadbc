use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(remote = "std::time::Duration")]
struct Remote {
    #[serde(borrow, getter = "seconds")]
    name: String,
}

#[derive(ToolParams)]
#[serde(variant_identifier)]
enum Name {
    A,
}

fn main() {}
