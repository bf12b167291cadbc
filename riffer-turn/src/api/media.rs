//! Writes an image or a file as each API takes it.

use serde_json::{Value, json};

use super::kind::Api;
use crate::content::Media;

const IMAGES: [&str; 4] = ["png", "jpeg", "webp", "gif"];

/// The block for `media`, if the API takes its type. `label` is unique in the history.
pub(super) fn block(api: Api, media: &Media, label: &str) -> Option<Value> {
    let Media { name, mime, base64 } = media;
    media.is_base64().then_some(())?;
    let url = || format!("data:{mime};base64,{base64}");
    let source = || json!({"type": "base64", "media_type": mime, "data": base64});
    let inline = || json!({"inlineData": {"mimeType": mime, "data": base64}});

    if let Some(format) = mime.strip_prefix("image/").filter(|it| IMAGES.contains(it)) {
        return Some(match api {
            Api::Chat => json!({"type": "image_url", "image_url": {"url": url()}}),
            Api::Responses => json!({"type": "input_image", "image_url": url(), "detail": "auto"}),
            Api::Anthropic => json!({"type": "image", "source": source()}),
            Api::Gemini if format == "gif" => return None,
            Api::Gemini => inline(),
            Api::Bedrock => json!({"image": {"format": format, "source": {"bytes": base64}}}),
            Api::Ollama => json!(base64),
        });
    }
    let format = match mime.strip_prefix("application/")? {
        "pdf" => "pdf",
        "vnd.openxmlformats-officedocument.wordprocessingml.document" => "docx",
        "vnd.openxmlformats-officedocument.spreadsheetml.sheet" => "xlsx",
        _ => return None,
    };
    Some(match (api, format) {
        (Api::Chat, "pdf") => {
            json!({"type": "file", "file": {"filename": name, "file_data": url()}})
        }
        (Api::Responses, _) => json!({"type": "input_file", "filename": name, "file_data": url()}),
        (Api::Anthropic, "pdf") => json!({"type": "document", "source": source()}),
        (Api::Gemini, "pdf") => inline(),
        (Api::Bedrock, _) => {
            // Bedrock takes few characters in a name, and no name twice.
            let name = format!("{} ({label})", api.valid_name(name).replace('_', "-"));
            json!({"document": {"format": format, "name": name, "source": {"bytes": base64}}})
        }
        _ => return None,
    })
}
