use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(check = fine)]
    value: std::time::Duration,
}

fn fine(_: &std::time::Duration) -> Result<(), String> {
    Ok(())
}

fn main() {}
