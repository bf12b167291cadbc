//! What MCP lets a tool say about its effects.

use serde_json::Value;

/// What a tool says about its effects, for a host that decides which calls need approval.
///
/// What a tool leaves unsaid has MCP's default, so one that says nothing is destructive. An MCP server's hints are its
/// own claims: trust them as far as you trust the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hints {
    /// It changes nothing. The default is `false`.
    pub read_only: bool,
    /// It may delete or overwrite. The default is `true`, unless the tool is read-only.
    pub destructive: bool,
    /// Repeating a call has no further effect. The default is `false`.
    pub idempotent: bool,
    /// It may reach things outside its own domain, as a web search does. The default is `true`.
    pub open_world: bool,
}

/// The hints that a tool gives, in the order of [`KEYS`].
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenHints(pub(crate) [Option<bool>; 4]);

const KEYS: [&str; 4] = [
    "readOnlyHint",
    "destructiveHint",
    "idempotentHint",
    "openWorldHint",
];

impl GivenHints {
    /// Those of an MCP tool's definition. One that is no boolean counts as not given.
    pub(crate) fn of(tool: &Value) -> Self {
        Self(KEYS.map(|key| tool["annotations"][key].as_bool()))
    }

    pub(super) fn add_to(self, tool: &mut Value) {
        for (key, hint) in KEYS.into_iter().zip(self.0) {
            if let Some(hint) = hint {
                tool["annotations"][key] = hint.into();
            }
        }
    }

    pub(crate) fn with_defaults(self) -> Hints {
        let [read_only, destructive, idempotent, open_world] = self.0;
        let read_only = read_only.unwrap_or(false);
        Hints {
            read_only,
            destructive: destructive.unwrap_or(!read_only),
            idempotent: idempotent.unwrap_or(false),
            open_world: open_world.unwrap_or(true),
        }
    }
}
