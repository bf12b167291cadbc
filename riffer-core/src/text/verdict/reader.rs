//! Builds a reader, and turns what the rules find into the caller's type.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::decide::decide;
use super::decision::{Source, Verdict, VerdictError, VerdictErrorKind};
use super::rubric::{Grade, Phrase, Rubric, Scale};
use crate::options::Options;

/// A longer reply is logged by its two ends.
const MAX_LOGGED_CHARS: usize = 2000;

/// Reads the verdict from a judge's reply. Build it once and use it for any number of replies.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader<T> {
    pub(super) rubric: Rubric,
    values: Values<T>,
}

#[derive(Clone, Debug)]
enum Values<T> {
    Choices(Vec<T>),
    Score(fn(f64) -> T),
}

/// A reader for one of a few values, each with one or more spellings. Case does not matter.
///
/// ```
/// use riffer_runtime::verdict::choices;
///
/// let reader = choices([("PASS", true), ("FAIL", false)]).label("Result");
/// assert!(!reader.read("A full answer would get Result: PASS.\n**Result:** fail")?.value);
/// # Ok::<(), riffer_runtime::verdict::VerdictError>(())
/// ```
pub fn choices<T: Clone + PartialEq>(
    spellings: impl IntoIterator<Item = (impl Into<String>, T)>,
) -> Reader<T> {
    let mut values = Vec::new();
    let mut known = Vec::new();
    for (spelling, value) in spellings {
        let index = values
            .iter()
            .position(|known| *known == value)
            .unwrap_or(values.len());
        if index == values.len() {
            values.push(value);
        }
        known.push((
            Phrase::new(&spelling.into(), |token| {
                token.is_wrapper() && !token.is_pictograph()
            }),
            index,
        ));
    }
    // `partly correct` has to be tried before `partly`.
    known.sort_by_key(|(spelling, _)| Reverse(spelling.len()));
    Reader {
        rubric: Rubric::new(Scale::Choices {
            spellings: known,
            count: values.len(),
        }),
        values: Values::Choices(values),
    }
}

/// A reader for a number within `range`. A score outside it, or on another scale, is never clamped or rescaled.
///
/// ```
/// use riffer_runtime::verdict::{VerdictErrorKind, score};
///
/// let reader = score(1.0..=5.0).label("[RESULT]");
/// assert_eq!(reader.read("Too thin. [RESULT] 2")?.value, 2.0);
/// assert_eq!(reader.read("[RESULT] 4/10").unwrap_err().kind(), VerdictErrorKind::Invalid);
/// # Ok::<(), riffer_runtime::verdict::VerdictError>(())
/// ```
pub fn score(range: RangeInclusive<f64>) -> Reader<f64> {
    Reader {
        rubric: Rubric::new(Scale::Score(range)),
        values: Values::Score(|score| score),
    }
}

impl<T> Reader<T> {
    /// Adds a word that introduces the verdict, such as `Decision`. It is also looked for as a JSON key and a tag.
    pub fn label(mut self, label: &str) -> Self {
        self.rubric
            .labels
            .push(Phrase::new(label, |token| token.is(":=")));
        self
    }

    /// Adds a top-level JSON key that holds the verdict. It is used only if no key added before it is found.
    pub fn json_key(mut self, key: &str) -> Self {
        self.rubric.keys.push(Phrase::new(key, |_| false));
        self
    }

    /// Refuses what is otherwise only flagged: a contested verdict is `ambiguous`, and prose is not read.
    pub fn strict(mut self) -> Self {
        self.rubric.strict = true;
        self
    }
}

impl<T: Clone> Reader<T> {
    /// The verdict, or why there is none.
    pub fn read(&self, text: &str) -> Result<Verdict<T>, VerdictError> {
        self.find(text).map_err(|kind| VerdictError {
            kind,
            raw_text: text.to_owned(),
        })
    }

    /// The verdict, or `default` with [`Source::Default`] and a warning through the `log` crate.
    ///
    /// The warning holds the cause and the escaped reply, or its two ends if it has over 2,000 characters.
    pub fn read_or(&self, text: &str, default: T) -> Verdict<T> {
        self.find(text).unwrap_or_else(|kind| {
            let error = VerdictError {
                kind,
                raw_text: String::new(),
            };
            let reply = escaped_ends(text);
            log::warn!("using the default verdict: {error} ({kind}); reply: {reply}");
            Verdict {
                value: default,
                source: Source::Default,
                contested: false,
                span: None,
            }
        })
    }

    fn find(&self, text: &str) -> Result<Verdict<T>, VerdictErrorKind> {
        if text.len() > Options::new().max_bytes {
            return Err(VerdictErrorKind::Limit);
        }
        let found = decide(text, &self.rubric)?;
        let value = match (&self.values, found.value) {
            (Values::Choices(values), Grade::Choice(index)) => values[index].clone(),
            (Values::Score(convert), Grade::Score(score)) => convert(score),
            _ => return Err(VerdictErrorKind::Invalid),
        };
        Ok(Verdict {
            value,
            source: found.source,
            contested: found.contested,
            span: found.span,
        })
    }
}

fn escaped_ends(text: &str) -> String {
    let half = MAX_LOGGED_CHARS / 2;
    match (
        text.char_indices().nth(half),
        text.char_indices().nth_back(half - 1),
    ) {
        (Some((head_end, _)), Some((tail_start, _))) if head_end < tail_start => {
            format!("{:?} … {:?}", &text[..head_end], &text[tail_start..])
        }
        _ => format!("{text:?}"),
    }
}
