//! Reads one `tools/call`, and writes its recovered form or its refusal.

use riffer_runtime::{Error, Options, Recover, RecoveryKind, dynamic};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::digits;
use crate::message::{ClientMeta, Message, Params, splice};
use crate::tools::ListedTool;

/// JSON-RPC's code for a request with wrong parameters.
const INVALID_PARAMS: i32 = -32602;

/// The log's kind for an unknown key that carried no data.
const SKIPPED_KEY: &str = "skipped_key";

pub struct Call<'a> {
    line: &'a [u8],
    id: &'a RawValue,
    params: &'a Params<'a>,
    raw_name: &'a RawValue,
    pub name: String,
}

pub enum Verdict {
    Valid(Value),
    /// The line to send in its place.
    Recovered(Vec<u8>, Vec<Mistake>),
    Invalid(Error),
    /// The tool's schema is not to be had.
    Unread,
}

/// A recovery or an issue, without the value.
#[derive(Serialize)]
pub struct Mistake {
    pub kind: String,
    pub path: String,
}

impl<'a> Call<'a> {
    /// `None` if `message`, which was parsed from `line`, is no request to call a tool.
    pub fn new(line: &'a [u8], message: &'a Message<'a>) -> Option<Self> {
        let id = message.id.filter(|_| message.is("tools/call"))?;
        let raw_name = message.params.name?;
        let name = serde_json::from_str(raw_name.get()).ok()?;
        Some(Self {
            line,
            id,
            params: &message.params,
            raw_name,
            name,
        })
    }

    pub fn client_meta(&self) -> Option<ClientMeta> {
        self.params.client_meta()
    }

    /// Whether the client repeats a call, with the input that the server asked for. The model wrote it only once.
    pub fn is_continuation(&self) -> bool {
        self.params.input_responses.is_some() || self.params.request_state.is_some()
    }

    pub fn read(&self, tool: &ListedTool, options: &Options) -> Verdict {
        let Some(toolbox) = tool.toolbox() else {
            return Verdict::Unread;
        };
        let parsed = match toolbox.read(
            &self.name,
            self.params.arguments.map(RawValue::get),
            options,
        ) {
            Ok(parsed) => parsed,
            Err(error) => return Verdict::Invalid(error),
        };
        let recoveries = parsed
            .recoveries
            .iter()
            .filter(|recovery| recovery.kind() != RecoveryKind::ToolName);
        let mut mistakes: Vec<_> = recoveries
            .map(|recovery| Mistake::new(recovery.kind(), recovery.path()))
            .collect();
        // A server that closes its objects would refuse even a key that is `null`, so that is left out too.
        mistakes.extend(
            parsed
                .ignored
                .iter()
                .map(|path| Mistake::new(SKIPPED_KEY, path)),
        );
        let dynamic::Call::Dynamic { arguments, .. } = parsed.value;
        let mut edits = Vec::new();

        if let Some(written) = self.params.arguments.filter(|_| !mistakes.is_empty()) {
            match digits::write_like(&arguments, written.get()) {
                Some(recovered) => edits.push((written, recovered)),
                // Passed as it came, a `dryRun` would be dropped by the server. The model can mend the call itself.
                None => {
                    let unrecovered = toolbox.read(
                        &tool.name,
                        written.get(),
                        &options.clone().recover(Recover::Nothing),
                    );
                    return unrecovered.map_or_else(Verdict::Invalid, |_| Verdict::Unread);
                }
            }
        }
        // A toolbox takes `a_b` for `a.b` without a recovery, but the server would not.
        if self.name != tool.name {
            mistakes.insert(0, Mistake::new(RecoveryKind::ToolName, "arguments"));
            edits.push((self.raw_name, Value::from(tool.name.as_str()).to_string()));
        }
        if edits.is_empty() {
            Verdict::Valid(arguments)
        } else {
            Verdict::Recovered(splice(self.line, edits), mistakes)
        }
    }

    /// The line that answers the call with feedback, in the form that its revision of MCP asks for.
    pub fn refusal(&self, error: &Error) -> String {
        let feedback = error.feedback_with_signature();
        let content = json!([{"type": "text", "text": feedback}]);
        let (key, body) = if self.client_meta().is_some() {
            (
                "result",
                json!({"resultType": "complete", "content": content, "isError": true}),
            )
        } else if self.params.task.is_some() {
            // This client takes no result but a task, and would show a failed task without its text.
            (
                "error",
                json!({"code": INVALID_PARAMS, "message": feedback}),
            )
        } else {
            ("result", json!({"content": content, "isError": true}))
        };
        format!(
            "{{\"jsonrpc\":\"2.0\",\"id\":{},\"{key}\":{body}}}\n",
            self.id
        )
    }
}

impl Mistake {
    fn new(kind: impl ToString, path: impl ToString) -> Self {
        Self {
            kind: kind.to_string(),
            path: path.to_string(),
        }
    }

    pub fn all_in(error: &Error) -> Vec<Self> {
        error
            .issues()
            .iter()
            .map(|issue| Self::new(issue.kind(), issue.path()))
            .collect()
    }
}
