use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(check = gives_bool)]
    value: u8,
}

fn gives_bool(_: &u8) -> bool {
    true
}

fn main() {}
