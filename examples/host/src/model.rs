//! The requests, which are all that differs between the APIs.

use std::env;
use std::time::Duration;

use anyhow::{Result, bail};
use example_support::terminal;
use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder};
use riffer_runtime::{Options, Provider};
use riffer_turn::{Turn, TurnStream};
use serde_json::{Value, json};

use crate::session::Settings;
use crate::view::Progress;

/// How long a server may be silent. A model that reasons takes minutes.
const SILENCE: Duration = Duration::from_secs(600);

pub struct Model {
    client: Client,
    settings: Settings,
    tools: Vec<Value>,
    /// The schema of the final answer.
    answer: Value,
}

impl Model {
    pub fn new(settings: &Settings, tools: Vec<Value>, answer: Value) -> Result<Self> {
        // A redirect would take `x-api-key` to another server.
        let client = Client::builder().redirect(Policy::none());
        Ok(Self {
            client: client.read_timeout(SILENCE).build()?,
            settings: settings.clone(),
            tools,
            answer,
        })
    }

    /// Sends one request, and shows the turn while it streams.
    pub async fn ask(&self, history: &[Value]) -> Result<Turn> {
        let mut response = self.request(history)?.send().await?;
        if !response.status().is_success() {
            terminal::result(&format!("HTTP {}", response.status()));
        }
        let mut progress = Progress::default();
        // The stream reads an error's body too. After a read error, the turn says that it was interrupted.
        let mut stream = TurnStream::new(self.settings.provider, &Options::new());
        while let Ok(Some(bytes)) = response.chunk().await {
            stream.push(&bytes, |event| progress.show(event));
        }
        Ok(stream.finish())
    }

    fn request(&self, history: &[Value]) -> Result<RequestBuilder> {
        let key = env::var("API_KEY").unwrap_or_default();
        let url = self.settings.url.trim_end_matches('/');
        let post = |path| self.client.post(format!("{url}/{path}"));
        let mut body = json!({"model": self.settings.model, "tools": self.tools, "stream": true});
        let mut format = json!({"name": "answer", "schema": self.answer, "strict": true});
        let request = match self.settings.provider {
            Provider::Anthropic => {
                body["messages"] = history.into();
                body["max_tokens"] = 16_000.into();
                body["output_config"]["format"] =
                    json!({"type": "json_schema", "schema": self.answer});
                // Without this, a long string arrives in one piece, when it is complete.
                for index in 0..self.tools.len() {
                    body["tools"][index]["eager_input_streaming"] = true.into();
                }
                let request = post("messages").header("x-api-key", key);
                request.header("anthropic-version", "2023-06-01")
            }
            Provider::OpenAiResponses => {
                body["input"] = history.into();
                format["type"] = "json_schema".into();
                body["text"]["format"] = format;
                post("responses").bearer_auth(key)
            }
            Provider::OpenAiChat => {
                body["messages"] = history.into();
                body["response_format"] = json!({"type": "json_schema", "json_schema": format});
                // Without this, a stream has no token counts.
                body["stream_options"]["include_usage"] = true.into();
                post("chat/completions").bearer_auth(key)
            }
            other => bail!("this host has no request for {other}"),
        };
        Ok(request.json(&body))
    }
}
