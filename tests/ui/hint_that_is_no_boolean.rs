use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    #[riffer(read_only = "yes")]
    List,
}

fn main() {}
