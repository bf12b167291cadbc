use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    #[riffer(rename = "notes/search")]
    Search,
}

fn main() {}
