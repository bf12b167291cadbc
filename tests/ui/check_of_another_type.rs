use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(check = takes_text)]
    value: u8,
}

fn takes_text(_: &str) -> Result<(), String> {
    Ok(())
}

fn main() {}
