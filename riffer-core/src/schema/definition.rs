//! A tool's entry in a provider's list of tools.

use serde_json::Value;

use super::adapt::adapt;
use super::dialect::{self, Mode, Refusals, Refused, RequestBudget};
use super::document::Document;
use super::error::SchemaError;
use super::node::{Schema, schema, set, take};
use super::plain::build;
use super::provider::{Provider, StandIn, StrictMode};
use crate::shape::Shape;
use crate::support::vectors::CollectVec;

/// All that is advertised of one tool, derived or not.
#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub(crate) name: &'a str,
    pub(crate) description: &'a str,
    pub(crate) parameters: Parameters<'a>,
    pub(crate) title: Option<&'a str>,
    pub(crate) hints: Hints,
}

/// Where a tool's schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Parameters<'a> {
    Derived(&'a Shape),
    /// Any JSON Schema, as it was given.
    Foreign(&'a Value),
}

/// What MCP lets a tool say about its effects. A hint that is not given is left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub(crate) read_only: Option<bool>,
    pub(crate) destructive: Option<bool>,
    pub(crate) idempotent: Option<bool>,
    pub(crate) open_world: Option<bool>,
}

impl Definition<'_> {
    pub(crate) fn plain(&self, provider: Provider) -> Value {
        let document = dialect::plain(self.document(false), provider);
        self.lay_out(provider, document, false)
    }

    /// A provider without a strict mode gets the plain definition.
    pub(crate) fn strict(&self, provider: Provider) -> Result<Value, SchemaError> {
        Ok(self.lay_out(provider, self.strict_document(provider)?, true))
    }

    /// The definitions for one request. Each is strict if it can be, and if the earlier ones left room for it.
    pub(crate) fn strict_while_possible(
        tools: impl IntoIterator<Item = Self>,
        provider: Provider,
    ) -> Vec<Value> {
        let mut budget = RequestBudget::new(provider);
        let definitions = tools
            .into_iter()
            .map(|tool| match tool.strict_document(provider) {
                Ok(document) if budget.admit(&document) => tool.lay_out(provider, document, true),
                _ => tool.plain(provider),
            });
        definitions.collect_vec()
    }

    fn strict_document(&self, provider: Provider) -> Result<Document, SchemaError> {
        let mut document = self.document(provider.strict_mode().is_some());
        if let Parameters::Foreign(_) = self.parameters {
            // A derived type marks such fields while its schema is built.
            dialect::mark_patches(&mut document);
        }
        dialect::strict(document, provider)
    }

    /// `will_be_closed` says that strict mode is going to put `"additionalProperties": false` on each object.
    fn document(&self, will_be_closed: bool) -> Document {
        let document = match self.parameters {
            Parameters::Derived(shape) => build(shape),
            Parameters::Foreign(schema) => adapt(schema, &|_| false),
        };
        dialect::as_one_object(document, will_be_closed)
    }

    fn lay_out(&self, provider: Provider, document: Document, strict: bool) -> Value {
        let mut parameters = document.finish();
        let mut description = self.description.to_owned();
        // For Ollama, the tool "Searches." with parameters described as "A query." is "Searches.\n\nA query.".
        if Refusals::of(provider, Mode::Always).has(Refused::RootDescription)
            && let Some(Value::String(more)) = parameters
                .as_object_mut()
                .and_then(|root| take(root, "description"))
        {
            description = join_descriptions(&description, &more);
        }
        if provider == Provider::Bedrock {
            parameters = schema([("json", parameters)]).into();
        }
        let schema_key = match provider {
            Provider::Mcp | Provider::Bedrock => "inputSchema",
            Provider::OpenAiChat
            | Provider::OpenAiResponses
            | Provider::Ollama
            | Provider::OpenAiCompatible => "parameters",
            Provider::Anthropic => "input_schema",
            Provider::Gemini => "parametersJsonSchema",
        };
        // OpenAI's Responses API turns strict mode on when the key is left out.
        let states_strict = provider
            .strict_mode()
            .is_some_and(|mode| strict || mode == StrictMode::OpenAi);
        let is_mcp = provider == Provider::Mcp;
        let mut tool = Schema::new();
        if provider == Provider::OpenAiResponses {
            tool.insert("type".into(), "function".into());
        }
        tool.insert(
            "name".into(),
            StandIn::new(self.name, provider).as_str().into(),
        );
        if is_mcp {
            set(&mut tool, "title", self.title);
        }
        if !description.trim().is_empty() {
            tool.insert("description".into(), description.into());
        }
        tool.insert(schema_key.into(), parameters);
        if states_strict {
            tool.insert("strict".into(), strict.into());
        }
        let hints = self.hints.annotations();
        if is_mcp && !hints.is_empty() {
            tool.insert("annotations".into(), hints.into());
        }
        Value::Object(match provider {
            Provider::OpenAiChat | Provider::Ollama | Provider::OpenAiCompatible => {
                schema([("type", "function".into()), ("function", tool.into())])
            }
            Provider::Bedrock => schema([("toolSpec", tool.into())]),
            _ => tool,
        })
    }
}

impl Hints {
    fn annotations(self) -> Schema {
        let mut hints = Schema::new();
        set(&mut hints, "readOnlyHint", self.read_only);
        set(&mut hints, "destructiveHint", self.destructive);
        set(&mut hints, "idempotentHint", self.idempotent);
        set(&mut hints, "openWorldHint", self.open_world);
        hints
    }
}

/// A tool and its parameters often have the same docs, which are then said once: "Adds." and "Adds." give "Adds.".
fn join_descriptions(of_tool: &str, of_root: &str) -> String {
    let of_tool = of_tool.trim();
    let more = match of_root.strip_prefix(of_tool) {
        Some(rest) if rest.is_empty() || rest.starts_with('\n') => rest,
        _ => of_root,
    };
    format!("{of_tool}\n\n{}", more.trim()).trim().to_owned()
}

/// The schema of a type for a provider's strict mode.
pub(crate) fn strict(shape: &Shape, provider: Provider) -> Result<Value, SchemaError> {
    match provider {
        // Ollama drops keywords from a tool's parameters, but takes the whole schema as the `format` of a reply.
        Provider::Ollama => Ok(build(shape).finish()),
        _ => dialect::strict(build(shape), provider).map(Document::finish),
    }
}
