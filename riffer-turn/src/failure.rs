//! Why a turn failed, and the providers' words for that.

use serde::{Deserialize, Serialize};

/// Why a turn [failed](crate::Stop::Failed).
///
/// ```
/// use riffer_runtime::Provider;
/// use riffer_turn::{FailureKind, Turn};
///
/// let body = r#"{"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}"#;
/// let turn = Turn::from_response(Provider::Anthropic, body)?;
/// let failure = turn.failure().unwrap();
/// assert_eq!((failure.kind(), failure.code()), (FailureKind::Busy, Some("overloaded_error")));
/// # Ok::<(), riffer_turn::TurnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    kind: FailureKind,
    code: Option<String>,
    message: String,
}

/// What a host can do about a [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// A rate limit, an overload or a fault of the server. Wait, and send the request again.
    Busy,
    /// The request does not fit the model's context. Shorten the history.
    ContextLength,
    /// The key is wrong, lacks a permission or has no credit left. Waiting does not help.
    Access,
    /// The provider refuses something else in the request.
    Request,
    /// The response is broken, starts again or passes a limit of the reader.
    Stream,
    /// None of these is known to hold, as for Gemini's `MALFORMED_FUNCTION_CALL`.
    Other,
}

/// A kind, how its codes start, and phrases of its messages. Codes are compared without `_`, and `50` is any 50x.
///
/// The first row that matches counts, because the later ones have the vaguer codes: an overflow comes as `400`, or
/// from a local server as `500`.
const KINDS: [(FailureKind, &[&str], &[&str]); 4] = [
    (
        FailureKind::ContextLength,
        &["contextlength", "requesttoolarge"],
        &[
            "context length",
            "context window",
            "context size",
            "context limit",
            "prompt is too long",
            "input is too long",
            "maximum prompt length",
            "input token count",
            "too many input tokens",
            "model token limit",
            "reduce the length",
            "request too large",
        ],
    ),
    (
        FailureKind::Access,
        &[
            "401",
            "402",
            "403",
            "auth",
            "unauth",
            "permission",
            "accessdenied",
            "invalidapikey",
            "insufficientquota",
            "billing",
        ],
        &[
            "api key not valid",
            "invalid api key",
            "incorrect api key",
            "provide an api key",
            "missing api key",
            "no api key",
            "key is missing",
            "key expired",
            "key has expired",
            "usage limit",
            "security token",
            "authorized",
            "have access",
            "credit balance",
            "insufficient balance",
        ],
    ),
    (
        FailureKind::Busy,
        &[
            "408",
            "429",
            "50",
            "529",
            "ratelimit",
            "throttling",
            "resourceexhausted",
            "overloaded",
            "server",
            "service",
            "internal",
            "apierror",
            "timeout",
            "modeltimeout",
            "modelstreamerror",
            "networkerror",
            "insufficientsystem",
        ],
        &[
            "rate limit",
            "too many requests",
            "please wait",
            "overloaded",
            "busy",
            "unavailable",
            "unable to process your request",
            "try your request again",
        ],
    ),
    (
        FailureKind::Request,
        &[
            "40",
            "41",
            "42",
            "invalid",
            "badrequest",
            "validation",
            "notfound",
            "missing",
        ],
        &["invalid", "not found", "not support"],
    ),
];

impl Failure {
    /// One that the provider reported. `codes` start with the most telling.
    pub(crate) fn reported(codes: &[&str], message: &str) -> Self {
        let plain = |code: &&str| code.to_lowercase().replace('_', "");
        let plain_codes: Vec<_> = codes.iter().map(plain).collect();
        let plain_message = message.to_lowercase();
        let has_code = |start: &&str| plain_codes.iter().any(|code| code.starts_with(start));
        let has_phrase = |phrase: &&str| plain_message.contains(phrase);
        let row = KINDS.iter().find(|(_, starts, phrases)| {
            starts.iter().any(has_code) || phrases.iter().any(has_phrase)
        });
        Self {
            kind: row.map_or(FailureKind::Other, |row| row.0),
            code: codes.first().copied().map(Into::into),
            message: message.into(),
        }
    }

    /// One that the reader found.
    pub(crate) fn unreadable(message: String) -> Self {
        Self {
            kind: FailureKind::Stream,
            code: None,
            message,
        }
    }

    /// What to do about it. It is told from the provider's code and message, without the HTTP status.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    /// The provider's own word for it, such as `rate_limit_exceeded`, or else its number.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// The provider's message, or the reader's.
    pub fn message(&self) -> &str {
        &self.message
    }
}
