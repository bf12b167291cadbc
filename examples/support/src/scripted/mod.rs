//! A server on loopback that plays a model, on Anthropic's API and on OpenAI's two. Like a real one, it refuses a
//! broken history.

mod anthropic;
mod api;
mod chat;
mod reply;
mod responses;

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tiny_http::{Request, Response, Server};

use anthropic::Anthropic;
use api::{Api, Call};
use chat::Chat;
pub use reply::Reply;
use responses::Responses;

/// Long enough to watch a stream arrive.
const PAUSE: Duration = Duration::from_millis(10);

/// Starts the server, and gives its base URL. The script is given the body of each request.
pub fn serve(mut script: impl FnMut(&Value) -> Reply + Send + 'static) -> io::Result<String> {
    let server = Server::http("127.0.0.1:0").map_err(io::Error::other)?;
    let url = format!("http://{}/v1", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            // A client that has gone needs no answer.
            _ = answer(request, &mut script);
        }
    });
    Ok(url)
}

/// A script that gives these replies in order.
pub fn in_order(replies: &[Reply]) -> impl FnMut(&Value) -> Reply + use<> {
    let mut replies = Vec::from(replies).into_iter();
    move |_| {
        let end = Reply::Error(400, "the script has ended");
        replies.next().unwrap_or(end)
    }
}

fn answer(mut request: Request, script: &mut impl FnMut(&Value) -> Reply) -> io::Result<()> {
    let body: Value = serde_json::from_reader(request.as_reader())?;
    let api: &dyn Api = match request.url() {
        "/v1/messages" => &Anthropic,
        "/v1/responses" => &Responses,
        "/v1/chat/completions" => &Chat {
            includes_usage: body["stream_options"]["include_usage"] == true,
        },
        _ => return refuse(request, 404, "no such path"),
    };
    let earlier = api.calls(&body);
    if !earlier.iter().all(|(_, arguments)| arguments.is_object()) {
        return refuse(request, 400, "a call's arguments are not a JSON object");
    }
    if !earlier.iter().map(|&(id, _)| id).eq(api.results(&body)) {
        return refuse(request, 400, "the results do not match the calls");
    }
    let call = |index, name, arguments| Call {
        index,
        id: format!("call_{}", earlier.len() + index),
        name,
        arguments,
    };

    let mut events = api.start();
    match script(&body) {
        Reply::Text(text) => {
            events.extend(api.text(text));
            events.extend(api.end(false));
        }
        Reply::Calls(calls) => {
            for (index, &(name, arguments)) in calls.iter().enumerate() {
                let call = call(index, name, arguments);
                events.extend(api.call(&call));
                events.extend(api.end_call(&call));
            }
            events.extend(api.end(true));
        }
        Reply::Dropped(name, arguments) => events.extend(api.call(&call(0, name, arguments))),
        Reply::Error(status, message) => return refuse(request, status, message),
    }
    stream(request, &events)
}

fn refuse(request: Request, status: u16, message: &str) -> io::Result<()> {
    let body = json!({"error": {"code": status, "message": message}});
    request.respond(Response::from_string(body.to_string()).with_status_code(status))
}

/// Writes the response itself, because `respond` would hold the events back in its buffer.
fn stream(request: Request, events: &[Value]) -> io::Result<()> {
    let frame = |event: &Value| match event {
        Value::String(text) => format!("data: {text}\n\n"),
        json => format!("data: {json}\n\n"),
    };
    let frames: Vec<_> = events.iter().map(frame).collect();
    let length: usize = frames.iter().map(String::len).sum();
    let mut out = request.into_writer();
    write!(out, "HTTP/1.1 200 OK\r\ncontent-length: {length}\r\n")?;
    write!(out, "content-type: text/event-stream\r\n\r\n")?;
    for frame in frames {
        thread::sleep(PAUSE);
        out.write_all(frame.as_bytes())?;
        out.flush()?;
    }
    Ok(())
}
