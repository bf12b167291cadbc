use riffer_runtime::ToolParams;

#[derive(ToolParams)]
enum Step {
    #[serde(other)]
    Go { speed: u8 },
}

fn main() {}
