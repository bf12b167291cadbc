//! A conversation with `cat` as the server. Whatever reaches it comes back as its own message, so a test both scripts
//! what the server says and sees exactly what it was sent.

use serde_json::{Value, json};

use crate::client::Client;

pub const LIST_CHANGED: &str = r#"{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}"#;

pub fn tool(name: &str) -> Value {
    let properties = json!({"ids": {"type": "array", "items": {"type": "integer"}}, "note": {}});
    json!({"name": name, "inputSchema": {"type": "object", "properties": properties, "required": ["ids"]}})
}

pub fn call(name: &str, arguments: &str) -> String {
    format!(
        r#"{{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{{"name":"{name}","arguments":{arguments}}}}}"#
    )
}

/// A call that is recovered, if its tool is known.
pub fn mistaken(name: &str) -> String {
    call(name, r#"{"ids":"[1]"}"#)
}

/// What becomes of it.
pub fn recovered(name: &str) -> String {
    call(name, r#"{"ids":[1]}"#)
}

/// The line of a call with one more member in its parameters.
pub fn with_param(call: &str, key: &str, value: Value) -> String {
    call.replace(r#""params":{"#, &format!(r#""params":{{"{key}":{value},"#))
}

/// The path of a file that has `content`.
pub fn scratch_file(name: &str, content: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, content).unwrap();
    path
}

/// The text of a refusal.
pub fn feedback(answer: &str) -> String {
    let parsed: Value = serde_json::from_str(answer).unwrap();
    parsed["result"]["content"][0]["text"]
        .as_str()
        .expect(answer)
        .into()
}

impl Client {
    /// A session in which the tool `remove` has been listed.
    pub fn with_a_tool() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        let mut client = Self::start_with(flags, "cat");
        client.list(None, json!({"tools": [tool("remove")]}));
        client
    }

    #[track_caller]
    pub fn passes(&mut self, line: impl ToString) {
        assert_eq!(self.exchange(line.to_string()), line.to_string());
    }

    /// The client asks for a page, and the server gives `result`.
    pub fn list(&mut self, cursor: Option<&str>, result: Value) {
        self.passes(json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"cursor": cursor}}));
        self.passes(json!({"jsonrpc": "2.0", "id": 1, "result": result}));
    }

    /// The next line, which has to be the gateway's own request for a page.
    #[track_caller]
    pub fn expect_listing(&mut self) -> Value {
        let request: Value = serde_json::from_str(&self.receive_text()).unwrap();
        assert_eq!(request["method"], "tools/list", "{request}");
        request
    }

    pub fn answer(&mut self, request: &Value, result: Value) {
        self.send_line(json!({"jsonrpc": "2.0", "id": request["id"], "result": result}));
    }

    /// Sends a call, gives `result` for the listing that it causes, and returns the line that follows.
    #[track_caller]
    pub fn exchange_after_listing(&mut self, line: impl ToString, result: Value) -> String {
        self.send_line(line);
        let request = self.expect_listing();
        self.answer(&request, result);
        self.receive_text()
    }

    /// Whether a call is read without a listing. If one is needed, it fails.
    pub fn knows(&mut self, name: &str) -> bool {
        let line = self.exchange(mistaken(name));
        if line == recovered(name) {
            return true;
        }
        self.answer(&serde_json::from_str(&line).unwrap(), Value::Null);
        assert_eq!(self.receive_text(), mistaken(name));
        false
    }
}
