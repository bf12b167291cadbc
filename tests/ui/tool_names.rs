use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    #[riffer(rename = "notes.search")]
    Search,
    ListNotes,
    #[riffer(rename = "list_notes")]
    List,
}

#[derive(ToolSet)]
struct NotAnEnum;

fn main() {}
