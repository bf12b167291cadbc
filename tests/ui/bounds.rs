use riffer_runtime::ToolParams;

const LIMIT: u8 = 5;

#[derive(ToolParams)]
struct Call {
    #[riffer(min = 1)]
    name: String,
    #[riffer(max_len = 1)]
    count: Option<u8>,
    #[riffer(min = 300)]
    byte: u8,
    #[riffer(min = 9, max = LIMIT)]
    limit: u8,
    #[riffer(pattern = "a")]
    tags: Vec<String>,
    #[riffer(one_or_many, empty_as_none)]
    flag: bool,
}

fn main() {}
