use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    #[riffer(flatten)]
    Files { path: String },
}

fn main() {}
