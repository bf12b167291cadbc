//! A rig tool whose arguments go through the validator, run by rig's own tool execution and without a network:
//! `cargo run -p rig-tool`.

use std::convert::Infallible;

use riffer_runtime::serde_json::Value;
use riffer_runtime::{Lossless, ToolParams};
use rig_core::tool::{ErasedTool, Tool, ToolContext, ToolResult};

#[derive(ToolParams)]
struct Args {
    /// The numbers to average.
    #[riffer(min_len = 1)]
    values: Vec<f64>,
    /// How many decimal places to give.
    #[riffer(default = 2, max = 10)]
    places: usize,
}

struct Average;

impl Tool for Average {
    const NAME: &'static str = "average";
    type Args = Lossless<Args>;
    type Output = String;
    type Error = Infallible;

    fn description(&self) -> String {
        "Gives the mean of some numbers.".into()
    }

    fn parameters(&self) -> Value {
        Args::schema()
    }

    async fn call(&self, _: &mut ToolContext, args: Self::Args) -> Result<String, Infallible> {
        Ok(format!("{:.*}", args.places, args.values.iter().sum::<f64>() / args.values.len() as f64))
    }
}

/// What rig does when a model calls the tool.
async fn execute(arguments: &str) -> ToolResult {
    Average.execute(arguments.to_owned(), &mut ToolContext::default()).await
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    for arguments in [r#"{"values": [1, 2]}"#, r#"{"values": "[1, 2, 4]"}"#, r#"{"values": [1, "two"], "places": 99}"#]
    {
        println!("> {arguments}\n{}\n", execute(arguments).await.output().render());
    }
}

#[cfg(test)]
mod tests {
    use super::execute;

    #[tokio::test]
    async fn stringified_array_reaches_the_tool() {
        assert_eq!(execute(r#"{"values": "[1, 2, 4]"}"#).await.output().render(), "2.33");
    }

    #[tokio::test]
    async fn every_issue_reaches_the_model() {
        let result = execute(r#"{"values": [1, "two"], "places": 99}"#).await;
        let text = result.output().render();
        assert!(result.is_error());
        assert!(text.contains("\n- values[1]: expected number, got string\n- places: expected at most 10"), "{text}");
    }
}
