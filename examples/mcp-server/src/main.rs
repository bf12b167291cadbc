//! `cargo run -p mcp-server [FILE]` serves a to-do list on standard input and output, and keeps it in the file.

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), mcp_server::Error> {
    let file = std::env::args_os().nth(1);
    mcp_server::serve(file.map(Into::into)).await
}
