//! Runs the agent as a user would.

use std::process::Command;

use tiny_http::{Response, Server};

/// The exit code, standard output and standard error.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_agent"))
        .args(arguments)
        .env("NO_PROXY", "127.0.0.1")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// Against a server that always gives this answer.
fn run_against(status: u16, body: &'static str) -> (i32, String, String) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            request
                .respond(Response::from_string(body).with_status_code(status))
                .unwrap();
        }
    });
    run(&["--url", &url])
}

#[test]
fn the_scripted_model_mends_its_calls_and_the_dropped_one_deletes_nothing() {
    for (flags, native_listings) in [(&[][..], 1), (&["--text-calls"], 0)] {
        let (code, output, errors) = run(flags);
        assert_eq!((code, errors.as_str()), (0, ""));
        assert!(
            output.starts_with("\n> add tent map \n< The tool was not run."),
            "{output}"
        );
        assert!(
            output.contains("> delete \n< The tool was not run:"),
            "{output}"
        );
        assert_eq!(
            output.matches("> list").count(),
            native_listings,
            "{output}"
        );
        assert!(
            output
                .ends_with("< The notes are now [\"tent\", \"map\"]\nYou need a tent and a map.\n"),
            "{output}"
        );
    }
}

#[test]
fn a_servers_error_is_shown_in_its_own_words() {
    let (code, _, errors) = run_against(401, r#"{"error": {"message": "Bad key\u001b[2J"}}"#);
    assert_eq!((code, errors.as_str()), (1, "Failed: Bad key\u{fffd}[2J\n"));
}

#[test]
fn retries_are_limited() {
    let (code, output, errors) = run_against(200, "");
    assert_eq!(
        output
            .matches("Interrupted: the stream ended early")
            .count(),
        4
    );
    assert_eq!((code, errors.as_str()), (1, "gave up after 3 retries\n"));
}
