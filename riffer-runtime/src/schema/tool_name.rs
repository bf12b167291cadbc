//! The names that tools may have, and what a provider that refuses one is told instead.

use std::borrow::Cow;

use super::provider::Provider;
use crate::support::names::is_tool_name_char;

const LONGEST_IN_MCP: usize = 128;
const LONGEST_ELSEWHERE: usize = 64;

/// The name as `provider` is told it, which is the name itself if the provider takes that: OpenAI gets `notes_search`
/// for `notes.search`. A name that is too long keeps its start, and ends in a hash of all of it.
pub(crate) fn stand_in(name: &str, provider: Provider) -> Cow<'_, str> {
    let takes = |c: char| is_tool_name_char(c) && (c != '.' || provider.family().is_none());
    let longest = if provider == Provider::Mcp { LONGEST_IN_MCP } else { LONGEST_ELSEWHERE };
    let starts_well =
        provider != Provider::Gemini || !name.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    if starts_well && name.len() <= longest && name.chars().all(takes) {
        return name.into();
    }
    let mut stand_in = String::from(if starts_well { "" } else { "_" });
    stand_in.extend(name.chars().map(|c| if takes(c) { c } else { '_' }));
    if stand_in.len() > longest {
        let suffix = format!("_{:08x}", fnv1a(name));
        stand_in.replace_range(longest - suffix.len().., &suffix);
    }
    stand_in.into()
}

/// The other names that a call to this tool may have. Most names have none.
pub(crate) fn stand_ins(name: &str) -> Vec<String> {
    // One provider for each set of rules.
    let providers = [Provider::Mcp, Provider::Ollama, Provider::Gemini, Provider::OpenAiChat];
    let all = providers.into_iter().map(|provider| stand_in(name, provider));
    let mut others: Vec<_> = all.filter(|other| other != name).map(Cow::into_owned).collect();
    others.sort_unstable();
    others.dedup();
    others
}

/// Stand-ins are kept in conversation histories, so this hash can never change.
fn fnv1a(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
