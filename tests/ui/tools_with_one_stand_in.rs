use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    NotesSearch,
    #[riffer(rename = "notes.search")]
    Search,
}

fn main() {}
