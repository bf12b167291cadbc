//! From the plain subset to what each provider takes. Derived and foreign schemas are held to the same rules.

mod budget;
mod gemini;
mod ollama;
mod overlay;
mod patches;
mod refused;
mod root;
mod strict;

pub(super) use budget::RequestBudget;
pub(super) use patches::mark_patches;
pub(super) use root::as_one_object;

use super::document::Document;
use super::error::SchemaError;
use super::provider::Provider;

/// What the provider refuses moves into descriptions, so that one tool never fails a whole request.
pub(super) fn plain(mut document: Document, provider: Provider) -> Document {
    match provider {
        Provider::Mcp => {}
        Provider::OpenAiChat | Provider::OpenAiResponses => document.visit(refused::describe_unicode_patterns),
        Provider::Anthropic | Provider::Bedrock => document.visit(refused::describe_keys),
        Provider::Gemini => gemini::open_required_loops(&mut document),
        Provider::Ollama => return ollama::reduce(document),
    }
    document
}

pub(super) fn strict(document: Document, provider: Provider) -> Result<Document, SchemaError> {
    match provider.family() {
        Some(family) => strict::rewrite(document, family, provider.name()),
        None => Ok(plain(document, provider)),
    }
}
