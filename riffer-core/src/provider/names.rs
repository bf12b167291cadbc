//! The tool names that each provider takes.
//!
//! A provider that refuses a name is told a stand-in. Stand-ins are kept in conversation histories, so none of them
//! can ever change.

use super::api::Provider;
use crate::shape::repeats::{fnv1a, same};

const MAX_LEN: usize = 128;
/// `_` and eight hexadecimal digits.
const HASH_LEN: usize = 9;

/// One provider for each set of rules under which two names can get the same stand-in.
const MAY_CLASH: [Provider; 4] = [
    Provider::Mcp,
    Provider::Ollama,
    Provider::Gemini,
    Provider::OpenAiChat,
];

/// What a provider takes in a name, beside ASCII letters, digits and `_`.
struct Rules {
    longest: usize,
    dot: bool,
    hyphen: bool,
    /// A digit, `-` or `.` as the first character.
    any_start: bool,
}

const fn rules(provider: Provider) -> Rules {
    const USUAL: Rules = Rules {
        longest: 64,
        dot: false,
        hyphen: true,
        any_start: true,
    };
    match provider {
        Provider::Mcp => Rules {
            longest: MAX_LEN,
            dot: true,
            ..USUAL
        },
        Provider::Ollama => Rules { dot: true, ..USUAL },
        // Gemini takes 128 characters, but histories hold the stand-ins for names of more than 64.
        Provider::Gemini => Rules {
            dot: true,
            any_start: false,
            ..USUAL
        },
        Provider::OpenAiChat | Provider::OpenAiResponses | Provider::Anthropic => USUAL,
        // Nova fails on a hyphen.
        Provider::Bedrock => Rules {
            hyphen: false,
            ..USUAL
        },
        // Moonshot refuses a digit at the start.
        Provider::OpenAiCompatible => Rules {
            any_start: false,
            ..USUAL
        },
    }
}

/// A name as one provider is told it. It needs no allocation, so a set's names can be compared at compile time.
pub(crate) struct StandIn {
    bytes: [u8; MAX_LEN + 1],
    len: usize,
}

impl StandIn {
    /// It is the name itself if the provider takes that. OpenAI gets `notes_search` for `notes.search`.
    pub(super) const fn new(name: &str, provider: Provider) -> Self {
        let rules = rules(provider);
        let mut rest = name.as_bytes();
        // Gemini gets `_2fa` for `2fa`. The buffer starts as underscores, so the prefix is there already.
        let needs_prefix = !rules.any_start && matches!(rest, [b'0'..=b'9' | b'-' | b'.', ..]);
        let mut stand_in = Self {
            bytes: [b'_'; _],
            len: needs_prefix as usize,
        };
        let mut needs_hash = false;
        while let [byte, after @ ..] = rest {
            rest = after;
            needs_hash |= !byte.is_ascii() || (*byte == b'-' && !rules.hyphen);
            stand_in.bytes[stand_in.len] = match *byte {
                b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => *byte,
                b'.' if rules.dot => b'.',
                b'-' if rules.hyphen => b'-',
                // The later bytes of a character, whose first byte became `_`.
                0x80..0xC0 => continue,
                _ => b'_',
            };
            stand_in.len += 1;
            if stand_in.len > rules.longest {
                return stand_in.with_hash(name, provider);
            }
        }
        // Without a hash, `搜索` and `删除` would both be `__`.
        // Bedrock gets `a_b_` and a hash for `a-b`. A bare `a_b` could be another tool's name, and where it is not,
        // a call of `a_b` is a model's mistake that has to be reported.
        if needs_hash {
            stand_in.with_hash(name, provider)
        } else {
            stand_in
        }
    }

    /// The stand-in for the provider at this position of [`MAY_CLASH`], or `None` past the end. The compiler limits the
    /// steps of a constant, so for a name that all providers take, such as `search`, the list ends after MCP.
    pub(crate) const fn nth(name: &str, number: usize) -> Option<Self> {
        const STRICTEST: Provider = Provider::OpenAiCompatible;
        if number == MAY_CLASH.len() {
            return None;
        }
        if number == 1 && same(Self::new(name, STRICTEST).as_bytes(), name.as_bytes()) {
            return None;
        }
        Some(Self::new(name, MAY_CLASH[number]))
    }

    /// Ends it with a hash of the whole name. Under a limit of 64, a long name keeps its first 55 characters.
    const fn with_hash(mut self, name: &str, provider: Provider) -> Self {
        let room = rules(provider).longest - HASH_LEN;
        let start = if self.len < room { self.len } else { room };
        let mut hash = fnv1a(name.as_bytes());
        let mut at = start + HASH_LEN - 1;
        while at > start {
            self.bytes[at] = b"0123456789abcdef"[hash as usize % 16];
            hash /= 16;
            at -= 1;
        }
        self.bytes[start] = b'_';
        self.len = start + HASH_LEN;
        self
    }

    pub(crate) const fn as_bytes(&self) -> &[u8] {
        self.bytes.split_at(self.len).0
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

/// The other names that a call to this tool may have, and that no other tool may. Most names have none.
pub(crate) fn stand_ins(name: &str) -> Vec<String> {
    stand_ins_for(name, &MAY_CLASH)
}

/// The stand-ins for the providers outside [`MAY_CLASH`]. Only a name that was chosen to clash can equal one.
pub(crate) fn further_stand_ins(name: &str) -> Vec<String> {
    stand_ins_for(name, &[Provider::Bedrock, Provider::OpenAiCompatible])
}

fn stand_ins_for(name: &str, providers: &[Provider]) -> Vec<String> {
    let mut others: Vec<String> = Vec::new();
    for &provider in providers {
        let other = StandIn::new(name, provider);
        if other.as_str() != name && !others.iter().any(|known| known == other.as_str()) {
            others.push(other.as_str().into());
        }
    }
    others
}
