//! An MCP server that keeps a to-do list.
//!
//! It shows both ways into rmcp: tools under `#[tool]`, and a whole `ToolSet` mounted beside them. Either way,
//! bad arguments come back as an `isError` result with all the issues, and an unknown tool is a protocol error.

mod chart;
mod tasks;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use riffer_runtime::{Lossless, Provider, ToolParams, ToolSet, serde_json};
use rmcp::handler::server::router::tool::{ToolRoute, ToolRouter};
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::{CallToolResult, ContentBlock, Tool};
use rmcp::{ServerHandler, ServiceExt, schemars, tool, tool_handler, tool_router};
use serde::Serialize;

use tasks::{Task, Tasks};

pub type Error = Box<dyn std::error::Error + Send + Sync>;

#[derive(ToolParams)]
struct AddTasks {
    #[riffer(min_len = 1)]
    tasks: Vec<Task>,
}

#[derive(Serialize, schemars::JsonSchema)]
struct Counts {
    open: usize,
    /// How many have each priority, from 1 to 5.
    by_priority: [usize; 5],
}

#[derive(ToolSet)]
#[riffer(recover = "lossless")]
enum Call {
    /// Draws the open tasks as a bar for each priority.
    #[riffer(title = "Draw a chart", read_only, open_world = false)]
    DrawChart,
    /// Removes tasks that are done.
    #[riffer(title = "Finish tasks", destructive, idempotent, open_world = false)]
    FinishTasks {
        /// The tasks' texts.
        texts: Vec<String>,
    },
    /// Lists the open tasks, the most urgent first.
    #[riffer(title = "List tasks", read_only, open_world = false)]
    ListTasks,
}

struct Server {
    tasks: Mutex<Tasks>,
    router: ToolRouter<Self>,
}

/// The first way in: `Lossless` inside rmcp's own `Parameters`.
#[tool_router]
impl Server {
    /// Adds tasks to the list.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    fn add_tasks(
        &self,
        Parameters(Lossless(args)): Parameters<Lossless<AddTasks>>,
    ) -> Result<String, String> {
        match self.tasks().change(|tasks| tasks.extend(args.tasks)) {
            Ok(open) => Ok(format!("{open} open")),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Counts the open tasks.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    fn count_tasks(&self) -> Json<Counts> {
        let tasks = self.tasks();
        Json(Counts {
            open: tasks.open().len(),
            by_priority: tasks.by_priority(),
        })
    }
}

impl Server {
    fn tasks(&self) -> MutexGuard<'_, Tasks> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, call: Call) -> Result<Vec<ContentBlock>, Error> {
        let mut tasks = self.tasks();
        Ok(match call {
            Call::DrawChart => {
                let image = chart::bars(&tasks.by_priority())?;
                vec![
                    ContentBlock::text("Open tasks, from priority 1 on the left to 5."),
                    ContentBlock::image(BASE64_STANDARD.encode(image), "image/png"),
                ]
            }
            Call::FinishTasks { texts } => {
                let open = tasks.change(|open| open.retain(|task| !texts.contains(&task.text)))?;
                vec![ContentBlock::text(format!("{open} open"))]
            }
            Call::ListTasks => {
                let line = |task: &Task| format!("{} {}\n", task.priority, task.text);
                let lines: String = tasks.open().iter().map(line).collect();
                vec![ContentBlock::text(lines)]
            }
        })
    }
}

/// The second way in: a route for each tool of the set.
fn mount_tool_set(mut router: ToolRouter<Server>) -> serde_json::Result<ToolRouter<Server>> {
    for definition in Call::definitions(Provider::Mcp) {
        let tool: Tool = serde_json::from_value(definition)?;
        router.add_route(ToolRoute::new_dyn(tool, |context| {
            let result = answer(&context);
            Box::pin(async { Ok(result.into()) })
        }));
    }
    Ok(router)
}

fn answer(context: &ToolCallContext<'_, Server>) -> CallToolResult {
    let error = |text| CallToolResult::error(vec![ContentBlock::text(text)]);
    match Call::from_call(&context.name, &context.arguments) {
        Ok(call) => match context.service.run(call) {
            Ok(content) => CallToolResult::success(content),
            Err(failure) => error(failure.to_string()),
        },
        Err(issues) => error(issues.feedback_with_signature()),
    }
}

#[tool_handler(router = self.router)]
impl ServerHandler for Server {}

/// Serves on standard input and output until the client has gone. The list is kept in the file, or else in memory.
pub async fn serve(file: Option<PathBuf>) -> Result<(), Error> {
    let server = Server {
        tasks: Mutex::new(Tasks::load(file)?),
        router: mount_tool_set(Server::tool_router())?,
    };
    let running = server.serve(rmcp::transport::stdio()).await?;
    running.waiting().await?;
    Ok(())
}
