use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[riffer(rename_all = "camel", min = 1)]
struct Call {
    #[riffer(minimum = 1, max = "9", recover = "all")]
    a: u8,
    #[riffer(min = 1, min = 2)]
    #[riffer(rename, flatten, one_or_many = true)]
    b: u8,
}

// The stub impl keeps this from being one more error.
#[derive(ToolParams)]
struct Outer {
    call: Call,
}

fn main() {}
