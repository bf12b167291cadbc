use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(remote = "std::time::Duration")]
struct Call {
    value: u64,
}

fn main() {}
