use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    #[riffer(flatten)]
    Files(String),
}

fn main() {}
