//! A tool's entry in a provider's list of tools.

use serde_json::{Value, json};

use super::api::{Provider, StrictMode};
use super::dialect::{Dialect, Mode, Structure};
use super::hints::GivenHints;
use super::limits::RequestBudget;
use super::names::StandIn;
use super::plain::plain;
use super::root::as_one_object;
use super::strict::{mark_patches, strict};
use crate::schema::derived::build;
use crate::schema::document::{Defs, Document};
use crate::schema::emit::emit;
use crate::schema::error::SchemaError;
use crate::shape::Shape;

/// All that is advertised of one tool, derived or not.
#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub(crate) name: &'a str,
    pub(crate) description: &'a str,
    pub(crate) parameters: Parameters<'a>,
    pub(crate) title: Option<&'a str>,
    pub(crate) hints: GivenHints,
    /// The entry of an MCP server's `tools/list` that it came from, which is given back whole.
    pub(crate) listed: Option<&'a Value>,
}

/// Where a tool's schema comes from.
#[derive(Clone, Copy)]
pub(crate) enum Parameters<'a> {
    Derived(&'a Shape),
    /// Any JSON Schema, as it was given.
    Foreign(&'a Value),
}

impl Definition<'_> {
    pub(crate) fn plain(&self, provider: Provider) -> Value {
        if let (Provider::Mcp, Some(listed)) = (provider, self.listed) {
            let mut tool = listed.clone();
            tool["name"] = self.name.into();
            return tool;
        }
        let document = plain(self.document(false), provider);
        self.lay_out(provider, document, false)
    }

    /// A provider without a strict mode gets the plain definition.
    pub(crate) fn strict(&self, provider: Provider) -> Result<Value, SchemaError> {
        Ok(match provider.strict_mode() {
            Some(_) => self.lay_out(provider, self.strict_document(provider)?, true),
            None => self.plain(provider),
        })
    }

    /// The definitions for one request. Each is strict if it can be, and if the answer's schema and the
    /// earlier tools left room for it.
    pub(crate) fn strict_while_possible(
        tools: impl Iterator<Item = Self>,
        provider: Provider,
        answer: &Value,
    ) -> Vec<Value> {
        let Some(mode) = provider.strict_mode() else {
            return tools.map(|tool| tool.plain(provider)).collect();
        };
        let mut budget = RequestBudget::new(mode, &emit(answer, &Defs::new()));
        let definitions = tools.map(|tool| match tool.strict_document(provider) {
            Ok(document) if budget.admit(&document) => tool.lay_out(provider, document, true),
            _ => tool.plain(provider),
        });
        definitions.collect()
    }

    fn strict_document(&self, provider: Provider) -> Result<Document, SchemaError> {
        let mut document = self.document(true);
        if let Parameters::Foreign(_) = self.parameters {
            // A derived type marks such fields while its schema is built.
            mark_patches(&mut document);
        }
        strict(document, provider)
    }

    fn document(&self, will_be_closed: bool) -> Document {
        let document = match self.parameters {
            Parameters::Derived(shape) => build(shape),
            Parameters::Foreign(schema) => emit(schema, &Defs::new()),
        };
        as_one_object(document, will_be_closed)
    }

    fn lay_out(&self, provider: Provider, mut document: Document, is_strict: bool) -> Value {
        let root = &mut document.root.annotations;
        // A struct's docs describe both the tool and its parameters, and are said once.
        if let Some(rest) = root.description.strip_prefix(self.description.trim())
            && (rest.is_empty() || rest.starts_with("\n\n"))
        {
            root.description = rest.trim_start().into();
        }
        let mut description = self.description.to_owned();
        // For Ollama, the tool "Searches." with parameters described as "A query." is "Searches.\n\nA query.".
        if Dialect(provider, Mode::Always).refuses(Structure::RootDescription) {
            description = format!("{}\n\n{}", description.trim(), root.take_text())
                .trim()
                .into();
        }
        let mut tool = json!({});
        if provider == Provider::OpenAiResponses {
            tool["type"] = "function".into();
        }
        tool["name"] = StandIn::new(self.name, provider).as_str().into();
        if let (Provider::Mcp, Some(title)) = (provider, self.title) {
            tool["title"] = title.into();
        }
        if !description.trim().is_empty() {
            tool["description"] = description.into();
        }
        let schema = match provider {
            Provider::Mcp => &mut tool["inputSchema"],
            Provider::Bedrock => &mut tool["inputSchema"]["json"],
            Provider::Anthropic => &mut tool["input_schema"],
            Provider::Gemini => &mut tool["parametersJsonSchema"],
            _ => &mut tool["parameters"],
        };
        *schema = document.finish();
        // OpenAI's Responses API turns strict mode on when the key is left out.
        if is_strict || provider.strict_mode() == Some(StrictMode::OpenAi) {
            tool["strict"] = is_strict.into();
        }
        match provider {
            Provider::OpenAiChat | Provider::Ollama | Provider::OpenAiCompatible => {
                Value::from_iter([("type", "function".into()), ("function", tool)])
            }
            Provider::Bedrock => Value::from_iter([("toolSpec", tool)]),
            Provider::Mcp => {
                self.hints.add_to(&mut tool);
                tool
            }
            _ => tool,
        }
    }
}

/// The schema of a type for a provider's strict mode.
pub(crate) fn strict_schema(shape: &Shape, provider: Provider) -> Result<Value, SchemaError> {
    let document = match provider.strict_mode() {
        Some(_) => strict(build(shape), provider)?,
        // Ollama drops keywords from a tool's parameters, but takes the whole schema as the `format` of a reply.
        None if provider == Provider::Ollama => build(shape),
        None => plain(build(shape), provider),
    };
    Ok(document.finish())
}
