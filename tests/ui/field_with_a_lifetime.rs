use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call<'a> {
    text: std::borrow::Cow<'a, str>,
}

fn main() {}
