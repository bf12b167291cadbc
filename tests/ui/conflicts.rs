use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 10, max = 1)]
    a: u8,
    #[riffer(min_len = 2, max_len = 1, pattern = "(a")]
    b: String,
    #[riffer(serde, try_from = u8)]
    c: u32,
    #[riffer(rename = "x")]
    #[serde(rename = "y")]
    d: u8,
    #[serde(skip)]
    #[riffer(min = 1)]
    e: u8,
    #[riffer(schema = describe)]
    f: u8,
}

#[derive(ToolParams)]
#[serde(tag = "t", untagged)]
enum Step {
    #[serde(other)]
    Go { speed: u8 },
}

fn main() {}
