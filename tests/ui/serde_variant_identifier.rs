use riffer_runtime::ToolParams;

#[derive(ToolParams)]
#[serde(variant_identifier)]
enum Name {
    A,
}

fn main() {}
