use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    ListNotes,
    #[riffer(rename = "list_notes")]
    List,
}

fn main() {}
