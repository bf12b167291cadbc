//! A conversation with `cat` as the server. Whatever reaches it comes back as its own message, so a test both scripts
//! what the server says and sees exactly what it was sent.

use serde_json::{Value, json};

use crate::client::Client;

pub fn tool(name: &str) -> Value {
    let properties = json!({"ids": {"type": "array", "items": {"type": "integer"}}, "note": {}});
    json!({"name": name, "inputSchema": {"type": "object", "properties": properties, "required": ["ids"]}})
}

pub fn call(name: &str, arguments: &str) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{{"name":"{name}","arguments":{arguments}}}}}"#)
}

impl Client {
    /// A session in which the tool `remove` has been listed.
    pub fn with_a_tool() -> Self {
        let mut client = Self::start("cat");
        client.list(None, [tool("remove")]);
        client
    }

    #[track_caller]
    pub fn passes(&mut self, line: impl ToString) {
        assert_eq!(self.exchange(line.to_string()), line.to_string());
    }

    pub fn list<const N: usize>(&mut self, cursor: Option<&str>, tools: [Value; N]) {
        self.passes(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"cursor": cursor}}));
        self.passes(json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": tools.as_slice()}}));
    }

    /// Whether a call that lacks its arguments is refused.
    pub fn knows(&mut self, name: &str) -> bool {
        self.exchange(call(name, "{}")) != call(name, "{}")
    }
}
