//! Every quotation mark and word that a rule looks for.
//!
//! An entry of a word list is in lower case, with a space between its tokens: `e.g` is `"e . g"`.

/// What opens a quotation, and all that closes it. Models mix straight and curly quotes.
pub(super) const QUOTES: &[(char, &str)] = &[
    ('"', "\"”"),
    ('“', "”\""),
    ('„', "“”\""),
    ('\'', "'"),
    ('‘', "’"),
    ('‚', "‘’"),
    ('`', "`"),
    ('«', "»"),
    ('「', "」"),
    ('『', "』"),
];
/// A full stop after these ends no sentence.
pub(super) const ABBREVIATIONS: &[&str] = &["e.g", "i.e", "vs"];

/// What stands for a value in a template: `{"city": string}`.
#[rustfmt::skip]
pub(crate) const PLACEHOLDERS: &[&str] = &[
    "string", "str", "text", "number", "integer", "int", "float", "double", "boolean", "bool", "array", "list",
    "object", "dict", "your",
];
/// What leads up to a result: `the only prime is [7]`.
pub(crate) const COPULAS: &[&str] = &[
    "is", "are", "was", "were", "be", "get", "gives", "returns", "leaves", "=",
];
/// What leads up to a choice: `I mark it B`.
pub(crate) const CHOOSING: &[&str] = &[
    "it", "this", "as", "to", "with", "grade", "graded", "choose", "pick", "select", "say", "meant",
];
/// What leads up to a citation: `see [7]`.
pub(crate) const CITING: &[&str] = &["see", "per", "source", "sources", "("];

/// Cues, after which a verdict is only mentioned: as an example, as someone else's, or under a condition.
pub(crate) const EXAMPLES: &[&str] = &["example", "e . g", "for instance"];
pub(crate) const REPORTS: &[&str] = &[
    "says",
    "said",
    "claims",
    "wrote",
    "quotes",
    "would be",
    "would get",
];
pub(crate) const CONDITIONS: &[&str] = &[
    "if",
    "unless",
    "whether",
    "assuming",
    "suppose",
    "supposing",
];
/// These are conditions only after a verdict or at a sentence's start, unlike in `the answer provided that day`.
#[rustfmt::skip]
pub(crate) const PROVISOS: &[&str] = &[
    "provided that", "provided the", "provided it", "provided they", "providing that", "providing the", "as long as",
    "so long as", "on condition", "on the condition", "on the assumption", "presuming", "depending on", "contingent on",
    "conditional on", "subject to", "in case", "only when", "only once",
];
/// After a negation, these deny the verdict that their clause leads up to: `I don't think it is [[A]]`.
pub(crate) const OPINIONS: &[&str] = &[
    "think", "believe", "agree", "prefer", "give", "rate", "award", "be",
];
/// After a choice, these make it the subject of a sentence about it: `TRUE is not warranted`.
#[rustfmt::skip]
pub(crate) const VERBS: &[&str] = &[
    "is", "was", "does", "did", "has", "seems", "would", "could", "should", "can", "cannot", "may", "might", "will",
    "means", "requires", "not",
];
/// Any word that ends in `n't` is one too.
#[rustfmt::skip]
pub(crate) const NEGATIONS: &[&str] = &[
    "not", "no", "never", "cannot", "neither", "nor", "without", "unable", "rather than", "instead of", "far from",
    "short of", "less than", "wrong to", "unfair to", "false that", "fails to", "refuse to", "disagree",
    "nothing",
];
#[rustfmt::skip]
pub(crate) const HEDGES: &[&str] = &[
    "maybe", "perhaps", "possibly", "probably", "likely", "unlikely", "might", "may", "could", "partly", "partially",
    "mostly", "almost", "nearly", "hardly", "barely", "somewhat", "half", "unclear", "unsure", "doubt", "hard to",
    "hesitate",
];
#[rustfmt::skip]
pub(crate) const CLAUSE_BREAKS: &[&str] = &[
    ",", ";", "、", "—", "but", "so", "therefore", "thus", "hence", "however",
];
/// After a choice in prose, these take it back: `TRUE is not right`.
#[rustfmt::skip]
pub(crate) const DENIALS: &[&str] = &[
    "is not", "isn't", "is wrong", "does not", "doesn't", "cannot", "would", "if", "only", "unless", "when", "means",
    "that",
];
pub(crate) const RETRACTIONS: &[&str] = &["wait", "actually", "correction"];
pub(crate) const ARTICLES: &[&str] = &["a", "an", "the"];

/// Before a label, these leave it the judge's own: `Final score`. Any other word qualifies it.
#[rustfmt::skip]
pub(crate) const OWN: &[&str] = &[
    "final", "overall", "total", "revised", "corrected", "updated", "my", "our", "the", "a", "an", "its", "so",
    "therefore", "thus", "hence", "and",
];
/// Before a label, these make it something other than a verdict: `max score`.
#[rustfmt::skip]
pub(crate) const FOREIGN: &[&str] = &[
    "max", "maximum", "min", "minimum", "possible", "passing", "predicted", "gold", "expected", "reference", "previous",
];

/// As a JSON key, these hold a part of the judging or what was judged, and not the verdict.
#[rustfmt::skip]
pub(crate) const PARTS: &[&str] = &[
    "detail", "details", "breakdown", "criteria", "criterion", "rubric", "meta", "metadata", "input", "candidate",
    "submission", "student", "sample", "format", "schema", "properties", "truth", "baseline", "target",
];

/// What may follow a value without changing it.
pub(crate) const REASONS: &[&str] = &["because", "since"];
pub(crate) const UNITS: &[&str] = &["points", "point", "pts", "marks", "点", "分"];
/// What follows a choice in a rubric: `TRUE if they match`.
pub(crate) const CRITERIA: &[&str] = &[
    "if",
    "only if",
    "unless",
    "for",
    "when",
    "means",
    "otherwise",
];
/// The numbers from three, for `a five-point scale`.
pub(crate) const NUMERALS: &[&str] = &[
    "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
pub(crate) const RANGE_MARKS: &[&str] = &["-", "–", "—", "~", "〜", "to", ". . .", ". .", "…"];
pub(crate) const ALTERNATIVES: &[&str] = &["or", ", or", ", maybe", ","];
pub(crate) const OPERATORS: &[&str] = &[
    "- >", "= >", "+", "-", "*", "×", "x", "÷", "=", "≈", "→", "±", "plus", "minus",
];
/// LaTeX commands that only dress a value up.
pub(super) const LATEX: &[&str] = &["boxed", "text", "textbf", "mathrm", "mathbf", "texttt"];
