//! A server on loopback that plays a model with typical mistakes. Like a real one, it refuses a broken history.

use std::error::Error;

use serde_json::{Value, json};
use tiny_http::{Response, Server};

const CALL_AS_TEXT: &str = r#"<tool_call>{"name": "list", "arguments": {}}</tool_call>"#;

/// Starts the server, and gives its base URL.
pub fn serve() -> Result<String, Box<dyn Error>> {
    let server = Server::http("127.0.0.1:0").map_err(|error| error.to_string())?;
    let url = format!("http://{}/v1", server.server_addr());
    std::thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
            let response = match answer(body["messages"].as_array().map_or(&[], Vec::as_slice)) {
                Ok(stream) => Response::from_string(stream),
                Err(message) => {
                    Response::from_string(json!({"error": {"message": message}}).to_string())
                        .with_status_code(400)
                }
            };
            // A client that has gone needs no answer.
            _ = request.respond(response);
        }
    });
    Ok(url)
}

fn answer(history: &[Value]) -> Result<String, &'static str> {
    check(history)?;
    let is_after_result = history.last().is_some_and(|message| {
        let text = message["content"].as_str().unwrap_or_default();
        message["role"] == "tool" || text.starts_with("<tool_response>")
    });
    Ok(
        match history
            .iter()
            .filter(|message| message["role"] == "assistant")
            .count()
        {
            // The wrong key is reported.
            0 => call("add", r#"{"items": ["tent", "map"]}"#) + &end("tool_calls"),
            // The list in a string is recovered.
            1 => call("add", r#"{"notes": "['tent', 'map']"}"#) + &end("tool_calls"),
            // The stream drops before the arguments. Read as `{}`, this would delete every note.
            2 => call("delete", ""),
            3 => text(CALL_AS_TEXT) + &end("stop"),
            _ if !is_after_result => call("list", "{}") + &end("tool_calls"),
            _ => text("You need a tent and a map.") + &end("stop"),
        },
    )
}

fn check(history: &[Value]) -> Result<(), &'static str> {
    for (index, message) in history.iter().enumerate() {
        for (call, offset) in message["tool_calls"]
            .as_array()
            .into_iter()
            .flatten()
            .zip(1..)
        {
            let arguments = call["function"]["arguments"].as_str().unwrap_or_default();
            if !serde_json::from_str(arguments).is_ok_and(|arguments: Value| arguments.is_object())
            {
                return Err("a call's arguments are not a JSON object");
            }
            if history
                .get(index + offset)
                .is_none_or(|result| result["tool_call_id"] != call["id"])
            {
                return Err("a call has no result");
            }
        }
    }
    Ok(())
}

fn chunk(delta: Value, reason: Option<&str>) -> String {
    format!(
        "data: {}\n\n",
        json!({"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]})
    )
}

fn text(text: &str) -> String {
    text.split_inclusive(' ')
        .map(|piece| chunk(json!({"content": piece}), None))
        .collect()
}

fn call(name: &str, arguments: &str) -> String {
    let start = json!({"index": 0, "id": "call_1", "type": "function", "function": {"name": name}});
    let pieces = arguments
        .split_inclusive(' ')
        .map(|piece| json!({"index": 0, "function": {"arguments": piece}}));
    [start]
        .into_iter()
        .chain(pieces)
        .map(|call| chunk(json!({"tool_calls": [call]}), None))
        .collect()
}

fn end(reason: &str) -> String {
    chunk(json!({}), Some(reason)) + "data: [DONE]\n\n"
}
