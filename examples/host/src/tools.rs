//! The host's own tools and those of an MCP server, behind one `Toolbox`.

use std::env;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use riffer_runtime::dynamic::{Call, Tool, Toolbox};
use riffer_runtime::{Error, Options};
use riffer_turn::{ToolCall, ToolResult};
use rmcp::service::RunningService;
use rmcp::transport::TokioChildProcess;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::time::timeout;

use crate::workspace::{FileCall, Workspace};

const OPTIONS: Options = Options::new();
const MCP_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Tools {
    pub toolbox: Toolbox<FileCall>,
    workspace: Workspace,
    server: RunningService<RoleClient, ()>,
}

impl Tools {
    pub async fn start(workspace: &Path, session: &Path) -> Result<Self> {
        let server = start_server(session).await?;
        let mut toolbox = Toolbox::of::<FileCall>();
        for tool in server.list_all_tools().await? {
            toolbox.add(Tool::from_mcp(&json!(tool))?)?;
        }
        Ok(Self {
            toolbox,
            workspace: Workspace::open(workspace).context("cannot open the workspace")?,
            server,
        })
    }

    /// Reads a call and checks it against the workspace, so that nobody is asked about one that cannot run.
    pub fn read(&self, call: &ToolCall) -> Result<Call<FileCall>, Error> {
        let parsed = self.toolbox.read(call.name(), call.input(), &OPTIONS)?;
        if let Call::Typed(own) = &parsed.value {
            self.workspace.check(own)?;
        }
        Ok(parsed.value)
    }

    /// Whether the tool may destroy something or reach the outside world. One that says nothing may do both.
    pub fn needs_approval(&self, call: &ToolCall) -> bool {
        let hints = self.toolbox.hints(call.name());
        hints.is_none_or(|hints| hints.destructive || hints.open_world)
    }

    pub async fn run(&self, call: &ToolCall, action: Call<FileCall>) -> ToolResult {
        match action {
            Call::Typed(own) => match self.workspace.run(own) {
                Ok(output) => call.output(output),
                Err(failure) => call.error(failure.to_string()),
            },
            Call::Dynamic { name, arguments } => match self.call_server(name, arguments).await {
                Ok(result) => call.mcp_result(&result),
                Err(failure) => call.error(format!("{failure:#}")),
            },
        }
    }

    async fn call_server(&self, name: String, arguments: Value) -> Result<Value> {
        let request = serde_json::from_value(json!({"name": name, "arguments": arguments}))?;
        let result = timeout(MCP_TIMEOUT, self.server.call_tool(request)).await;
        let result = result.context("no result in time; the tool may still have run")??;
        Ok(json!(result))
    }
}

/// The parsed call, because that is what will run. `Debug` escapes the characters that cannot be seen.
pub fn describe(action: &Call<FileCall>) -> String {
    match action {
        Call::Typed(own) => format!("{own:#?}"),
        Call::Dynamic { name, arguments } => format!("{name:?} {arguments:#?}"),
    }
}

/// Starts `examples/mcp-server`, which is built into this program. Put your own server's command here.
async fn start_server(session: &Path) -> Result<RunningService<RoleClient, ()>> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("mcp-server").arg(session.join("tasks.json"));
    command.env_remove("API_KEY");
    // Its log may repeat what the model wrote, so it does not go to the terminal.
    let log = session.join("mcp-server.log");
    let log = File::options().create(true).append(true).open(log)?;
    let (process, _) = TokioChildProcess::builder(command).stderr(log).spawn()?;
    let server = ().serve(process).await;
    server.context("the MCP server did not start; see mcp-server.log in the session")
}
