use riffer_runtime::ToolParams;

#[derive(ToolParams)]
union Bits {
    int: u32,
}

#[derive(ToolParams)]
struct Borrowed<'a> {
    name: &'a str,
    text: std::borrow::Cow<'a, str>,
}

#[derive(ToolParams)]
enum Never {}

#[derive(ToolParams)]
#[serde(transparent)]
struct Two(u8, u8);

fn main() {}
