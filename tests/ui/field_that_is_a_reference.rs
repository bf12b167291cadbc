use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call<'a> {
    name: &'a str,
}

fn main() {}
