use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Files {
    Read,
}

#[derive(ToolSet)]
enum Call {
    Read,
    #[riffer(flatten)]
    Files(Files),
}

fn main() {}
