//! What becomes of one call to a known tool.

use riffer_runtime::dynamic::{Call, Toolbox};
use riffer_runtime::serde_json::json;
use riffer_runtime::{Options, Recover};

use crate::digits;
use crate::log::log;
use crate::raw::Raw;

/// The line is in memory already, and its size is for the server to judge.
const OPTIONS: Options = Options::new().recover(Recover::Lossless).max_bytes(usize::MAX);

/// What to do with a line from the client.
pub enum Action {
    Pass,
    /// Send this to the server in its place.
    Forward(String),
    /// Send this to the client, and nothing to the server.
    Answer(String),
}

/// A `tools/call`. Its id and arguments are parts of its line.
pub struct Request<'a> {
    pub line: &'a str,
    pub id: Raw<'a>,
    pub name: &'a str,
    pub arguments: Option<Raw<'a>>,
}

pub fn decide(request: &Request<'_>, toolbox: &Toolbox) -> Action {
    let &Request { line, id, name, arguments } = request;
    let parsed = match toolbox.read(name, arguments.map(|arguments| arguments.0), &OPTIONS) {
        Ok(parsed) => parsed,
        Err(error) => {
            for issue in error.issues() {
                log(format_args!("{name:?}: refused for {} at {}", issue.kind(), issue.path()));
            }
            let result =
                json!({"content": [{"type": "text", "text": error.feedback_with_signature()}], "isError": true});
            return Action::Answer(format!("{{\"jsonrpc\":\"2.0\",\"id\":{},\"result\":{result}}}\n", id.0));
        }
    };
    let (Some(written), Call::Dynamic { arguments: recovered, .. }, [_, ..]) =
        (arguments, &parsed.value, parsed.recoveries.as_slice())
    else {
        return Action::Pass;
    };
    let Some(recovered) = digits::write_like(recovered, written.0) else {
        log(format_args!("{name:?}: passed on as it came, since a number would lose digits"));
        return Action::Pass;
    };
    for recovery in &parsed.recoveries {
        log(format_args!("{name:?}: recovered {} at {}", recovery.kind(), recovery.path()));
    }
    let start = written.offset_in(line.as_bytes());
    Action::Forward([&line[..start], &recovered, &line[start + written.0.len()..]].concat())
}
