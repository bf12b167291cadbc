use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(rename)]
    value: u8,
}

// The stub impl keeps this from being one more error.
#[derive(ToolParams)]
struct Outer {
    call: Call,
}

fn main() {}
