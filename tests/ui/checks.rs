use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(check = takes_text)]
    count: u8,
    #[riffer(check = gives_bool)]
    size: u8,
}

fn takes_text(_: &str) -> Result<(), String> {
    Ok(())
}

fn gives_bool(_: &u8) -> bool {
    true
}

fn main() {}
