//! A rig tool whose arguments go through the validator, run without a network: `cargo run -p rig-tool`.

use std::convert::Infallible;

use riffer_runtime::serde_json::{self, Value};
use riffer_runtime::{Lossless, ToolParams};
use rig_core::tool::{Tool, ToolContext};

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
        Ok(format!(
            "{:.*}",
            args.places,
            args.values.iter().sum::<f64>() / args.values.len() as f64
        ))
    }
}

/// What rig does when a model calls the tool: it deserializes `Args`, and tells the model if that fails.
async fn execute(arguments: &str) -> Result<String, String> {
    let args = serde_json::from_str(arguments).map_err(|error| error.to_string())?;
    let Ok(mean) = Average.call(&mut ToolContext::default(), args).await;
    Ok(mean)
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    for arguments in [
        r#"{"values": [1, 2]}"#,
        r#"{"values": "[1, 2, 4]"}"#,
        r#"{"values": [1, "two"], "places": 99}"#,
    ] {
        let (Ok(text) | Err(text)) = execute(arguments).await;
        println!("> {arguments}\n{text}\n");
    }
}

#[cfg(test)]
mod tests {
    use super::execute;

    #[tokio::test]
    async fn stringified_array_reaches_the_tool() {
        assert_eq!(
            execute(r#"{"values": "[1, 2, 4]"}"#).await.as_deref(),
            Ok("2.33")
        );
    }

    #[tokio::test]
    async fn every_issue_reaches_the_model() {
        let text = execute(r#"{"values": [1, "two"], "places": 99}"#)
            .await
            .unwrap_err();
        assert!(
            text.contains("\n- values[1]: expected number, got string ("),
            "{text}"
        );
        assert!(text.contains("\n- places: expected at most 10\n"), "{text}");
    }
}
