//! Reads one `tools/call`, and writes its recovered form or its refusal.

use riffer_runtime::dynamic::{self, Toolbox};
use riffer_runtime::{Error, IssueKind, Options, Recover, RecoveryKind, UnknownKeys};
use serde_json::{Value, json};

use crate::digits;
use crate::json::splice;
use crate::log::Mistake;
use crate::message::Message;
use crate::tools::ListedTool;

/// JSON-RPC's code for a request with wrong parameters.
const INVALID_PARAMS: i32 = -32602;

/// The log's kind for an unknown key that carried no data.
const SKIPPED_KEY: &str = "skipped_key";
/// The log's path for a mistake in the whole call.
const WHOLE_CALL: &str = "arguments";

pub struct Call<'a> {
    pub message: &'a Message<'a>,
    /// `None` if it is absent or no string.
    pub name: Option<String>,
}

pub enum Verdict {
    Valid,
    /// The message to send in its place.
    Recovered(Vec<u8>, Vec<Mistake>),
    /// The feedback to answer it with.
    Invalid(String, Vec<Mistake>),
    /// The tool's schema is not to be had.
    Unread,
    /// The client has not made a proper request of it, for this reason.
    Malformed(&'static str),
}

impl<'a> Call<'a> {
    /// `None` for a message with another method.
    pub fn new(message: &'a Message<'a>) -> Option<Self> {
        message.is("tools/call").then(|| Self {
            message,
            name: message.params.read("name"),
        })
    }

    /// Whether the client repeats a call, with the input that the server asked for. The model wrote it only once.
    pub fn is_continuation(&self) -> bool {
        let params = &self.message.params;
        params.has("inputResponses") || params.has("requestState")
    }

    /// The name to look up, or the verdict on a call that no schema can help.
    pub fn tool_name(&self) -> Result<&str, Verdict> {
        if self.message.id().is_none() {
            return Err(Verdict::Malformed("it has no id"));
        }
        if let Some(key) = self.repeated_key() {
            let feedback = format!(
                "The tool was not run. Its request has \"{key}\" twice. Call it again with one object of arguments."
            );
            let mistake = Mistake::new(IssueKind::Duplicate, WHOLE_CALL);
            return Err(Verdict::Invalid(feedback, vec![mistake]));
        }
        let name = self.name.as_deref();
        name.ok_or(Verdict::Malformed("it names no tool"))
    }

    /// A model can cause this where a client pastes its text into the request: `{"a": 1}, "arguments": {"a": 2}`.
    /// Some servers take the first value and some the last.
    fn repeated_key(&self) -> Option<&'static str> {
        let Message {
            members, params, ..
        } = self.message;
        let keys = [
            (params, "arguments"),
            (params, "name"),
            (members, "params"),
            (members, "method"),
            (members, "id"),
        ];
        let (_, key) = keys.into_iter().find(|(object, key)| object.repeats(key))?;
        Some(key)
    }

    /// Reads it as a call of `tool`, whose name it has written as `name`.
    pub fn read(&self, name: &str, tool: &ListedTool, options: &Options) -> Verdict {
        let Some(toolbox) = tool.toolbox() else {
            return Verdict::Unread;
        };
        let params = &self.message.params;
        let mut edits = Vec::new();
        let mut mistakes = Vec::new();

        // A toolbox takes `a_b` for `a.b` without a recovery, but the server would not.
        if let Some(written) = params.get("name").filter(|_| name != tool.name) {
            edits.push((written, Value::from(tool.name.as_str()).to_string()));
            mistakes.push(Mistake::new(RecoveryKind::ToolName, WHOLE_CALL));
        }
        let written = params.get("arguments");
        match recover(toolbox, name, written.unwrap_or("{}"), options) {
            Ok(None) => {}
            Ok(Some((recovered, recoveries))) => {
                edits.extend(written.map(|written| (written, recovered)));
                mistakes.extend(recoveries);
            }
            Err(error) => {
                let issues = error.issues().iter();
                let issues = issues.map(|issue| Mistake::new(issue.kind(), issue.path()));
                return Verdict::Invalid(error.feedback_with_signature(), issues.collect());
            }
        }
        if edits.is_empty() {
            Verdict::Valid
        } else {
            Verdict::Recovered(splice(self.message.text, edits), mistakes)
        }
    }

    /// The message that answers the call with feedback, in the form that its revision of MCP asks for.
    pub fn refusal(&self, feedback: &str) -> String {
        let content = json!([{"type": "text", "text": feedback}]);
        let (key, body) = if self.message.client_meta().is_some() {
            (
                "result",
                json!({"resultType": "complete", "content": content, "isError": true}),
            )
        } else if self.message.params.has("task") {
            // This client takes no result but a task, and would show a failed task without its text.
            (
                "error",
                json!({"code": INVALID_PARAMS, "message": feedback}),
            )
        } else {
            ("result", json!({"content": content, "isError": true}))
        };
        let id = self.message.id().unwrap_or("null");
        format!(r#"{{"jsonrpc":"2.0","id":{id},"{key}":{body}}}"#)
    }
}

/// The arguments to send in place of those `written`, and what was wrong with these. `None` if they go as they came.
fn recover(
    toolbox: &Toolbox,
    name: &str,
    written: &str,
    options: &Options,
) -> Result<Option<(String, Vec<Mistake>)>, Error> {
    // An unknown key is left to the toolbox, which knows that `{"delete": {…}}` is a wrapper.
    let known_keys = options.clone().unknown_keys(UnknownKeys::Refuse);
    let tool = toolbox.get(name);
    if tool.is_some_and(|tool| tool.schema().accepts(written, &known_keys)) {
        return Ok(None);
    }
    let parsed = toolbox.read(name, written, options)?;
    let recoveries = (parsed.recoveries.iter())
        .filter(|recovery| recovery.kind() != RecoveryKind::ToolName)
        .map(|recovery| Mistake::new(recovery.kind(), recovery.path()));
    // A server that closes its objects would refuse even a key that is `null`, so that is left out too.
    let skipped = (parsed.ignored.iter()).map(|path| Mistake::new(SKIPPED_KEY, path));
    let mistakes: Vec<_> = recoveries.chain(skipped).collect();
    if mistakes.is_empty() {
        return Ok(None);
    }
    let dynamic::Call::Dynamic { name, arguments } = parsed.value;
    if let Some(recovered) = digits::write_like(&arguments, written) {
        return Ok(Some((recovered, mistakes)));
    }
    // Passed as it came, a `dryRun` would be dropped by the server. The model can mend the call itself.
    let without_recoveries = (options.clone().recover(Recover::Nothing))
        .one_or_many(false)
        .empty_as_none(false);
    toolbox
        .read(&name, written, &without_recoveries)
        .map(|_| None)
}
