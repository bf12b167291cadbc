use riffer_runtime::ToolParams;

#[derive(ToolParams)]
struct Call {
    #[riffer(try_from = std::net::Ipv4Addr)]
    value: u32,
}

fn main() {}
