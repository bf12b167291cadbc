use riffer_runtime::ToolSet;

#[derive(ToolSet)]
enum Call {
    Wait(std::time::Duration),
}

fn main() {}
