//! An MCP server on standard input and output that keeps a to-do list: `cargo run -p mcp-server`.
//!
//! It shows both ways into rmcp: one tool under `#[tool]`, and a whole `ToolSet` mounted beside it. Either way,
//! bad arguments come back as an `isError` result with all the issues, and an unknown tool is a protocol error.

use std::sync::{Mutex, MutexGuard, PoisonError};

use riffer_runtime::{Lossless, Provider, ToolParams, ToolSet, serde_json};
use rmcp::handler::server::router::tool::{ToolRoute, ToolRouter};
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock, Tool};
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};

#[derive(ToolParams)]
struct AddTasks {
    #[riffer(min_len = 1)]
    tasks: Vec<Task>,
}

#[derive(ToolParams)]
struct Task {
    /// What is to be done.
    #[riffer(min_len = 1)]
    text: String,
    /// 1 is the most urgent.
    #[riffer(default = 3, min = 1, max = 5)]
    priority: u8,
}

#[derive(ToolSet)]
#[riffer(recover = "lossless")]
enum Call {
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
    tasks: Mutex<Vec<Task>>,
    router: ToolRouter<Self>,
}

/// The first way in: `Lossless` inside rmcp's own `Parameters`.
#[tool_router]
impl Server {
    /// Adds tasks to the list.
    #[tool]
    fn add_tasks(&self, Parameters(Lossless(args)): Parameters<Lossless<AddTasks>>) -> String {
        let mut tasks = self.tasks();
        tasks.extend(args.tasks);
        tasks.sort_by_key(|task| task.priority);
        format!("{} open", tasks.len())
    }
}

impl Server {
    fn tasks(&self) -> MutexGuard<'_, Vec<Task>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, call: Call) -> String {
        let mut tasks = self.tasks();
        match call {
            Call::FinishTasks { texts } => {
                tasks.retain(|task| !texts.contains(&task.text));
                format!("{} open", tasks.len())
            }
            Call::ListTasks => tasks
                .iter()
                .map(|task| format!("{} {}\n", task.priority, task.text))
                .collect(),
        }
    }
}

/// The second way in: a route for each tool of the set.
fn mount_tool_set(mut router: ToolRouter<Server>) -> serde_json::Result<ToolRouter<Server>> {
    for tool in Call::tools() {
        let definition: Tool = serde_json::from_value(tool.definition(Provider::Mcp))?;
        router.add_route(ToolRoute::new_dyn(
            definition,
            |context: ToolCallContext<'_, Server>| {
                let result = match Call::from_call(&context.name, &context.arguments) {
                    Ok(call) => {
                        CallToolResult::success(vec![ContentBlock::text(context.service.run(call))])
                    }
                    Err(error) => CallToolResult::error(vec![ContentBlock::text(
                        error.feedback_with_signature(),
                    )]),
                };
                Box::pin(async { Ok(result.into()) })
            },
        ));
    }
    Ok(router)
}

#[tool_handler(router = self.router)]
impl ServerHandler for Server {}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server = Server {
        tasks: Mutex::default(),
        router: mount_tool_set(Server::tool_router())?,
    };
    server
        .serve(rmcp::transport::stdio())
        .await?
        .waiting()
        .await?;
    Ok(())
}
