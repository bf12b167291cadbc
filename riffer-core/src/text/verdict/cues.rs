//! The few words before a token that position cannot stand in for: `for example`, `not`, `therefore`.

use crate::text::lexer::{Token, Tokens};
use crate::text::words::{EXAMPLES, RETRACTIONS, is_negation};

const REPORTS: &[&str] = &[
    "says", "said", "claims", "thinks", "wrote", "quotes", "prints", "reports",
];
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "no", "none", "neither", "nothing", "maybe", "perhaps", "possibly", "probably", "likely", "unlikely", "might", "may",
    "could", "would be", "seems", "partly", "partially", "mostly", "almost", "hardly", "unclear", "unsure",
    "hard to",
];
const CLAUSE_BREAKS: &[&str] = &[
    ",",
    ";",
    "、",
    "—",
    "but",
    "so",
    "therefore",
    "thus",
    "hence",
];
#[rustfmt::skip]
const CONCLUSIONS: &[&str] = &[
    "therefore", "thus", "hence", "so", "overall", "in conclusion", "in summary", "based on", "considering", "final", "my",
];
/// What the judge does after `I`, when it decides.
#[rustfmt::skip]
const DECIDING: &[&str] = &[
    "rate", "give", "grade", "score", "assign", "award", "choose", "conclude", "determined", "decided", "say", "think", "believe",
];
const REVISIONS: &[&str] = &["final", "my final", "total", "adjusted"];
const CHANGES: &[&str] = &["lowered to", "raised to", "drops to", "changed to"];
const CONDITIONS: &[&str] = &[
    "if",
    "unless",
    "whether",
    "assuming",
    "suppose",
    "supposing",
    "as long as",
    "so long as",
];
/// `provided` and `when` need their next word, because of `the answer provided` and `when compared`.
#[rustfmt::skip]
const PROVISOS: &[&str] = &[
    "provided that", "provided the", "provided it", "provided they", "when the", "when it", "when they", "when both",
    "once", "pending", "subject to", "depending", "on condition", "otherwise", "only if", "only when", "except", "should the",
];

/// What has come before a token.
#[derive(Clone, Copy, Default)]
pub(super) struct Cues {
    /// An example, a report or a condition: the token is only mentioned.
    pub(super) mentions: bool,
    /// A negation in its clause.
    pub(super) denies: bool,
    /// A hedge in its clause.
    pub(super) hedges: bool,
    /// Its clause is about any answer: `A perfect one earns [[10]]`, `Good ones get [[8]]`.
    pub(super) generalizes: bool,
    /// `I` or `my` in its sentence.
    pub(super) is_personal: bool,
    /// `Therefore` or `I rate` in its sentence.
    pub(super) concludes: bool,
    /// `Wait`, `Final` or `lowered to` in its sentence.
    pub(super) retracts: bool,
    /// Whether `mentions` lasts to the end of the sentence, not only of the clause.
    is_lasting: bool,
}

/// The cues of each token, by its index. They are sought only in sentences that have a token which `matters`.
pub(super) fn find(tokens: &Tokens<'_>, matters: impl Fn(Token<'_>) -> bool) -> Vec<Cues> {
    let mut all = Vec::new();
    let mut cues = Cues::default();
    let mut is_introduced = false;
    // The last token that matters in this sentence.
    let mut last = 0;
    for token in tokens.iter() {
        if token.is_break() {
            // `For example:` and `It says:` introduce the next line, or all of the fence that it opens.
            let colon = token.previous();
            let introduces = colon.is(":")
                && colon.fence.is_none()
                && (colon.previous().is_in(REPORTS) || colon.sentence_so_far().any(is_example));
            is_introduced = introduces || (is_introduced && token.fence.is_some());
        }
        if token.opens_sentence {
            let sentence = token
                .onward()
                .take_while(|next| next.index == token.index || !next.opens_sentence);
            last = sentence
                .filter(|&next| matters(next))
                .last()
                .map_or(0, |next| next.index);
        }
        if token.index > last {
            all.push(Cues::default());
            continue;
        }
        if token.opens_sentence {
            cues = Cues {
                mentions: is_introduced,
                is_lasting: is_introduced,
                // In `Wait. It is FALSE.` the two sentences are one thought.
                retracts: token
                    .before(|token| !token.is_alphanumeric())
                    .is_in(RETRACTIONS),
                ..Cues::default()
            };
        } else if ends_clause(token) {
            cues.mentions = cues.is_lasting;
            cues.generalizes = false;
        }
        if ends_clause(token) || token.is_in(&["and", ":"]) {
            cues.denies = false;
            cues.hedges = false;
        }
        all.push(cues);
        if token.is_word() {
            cues.note(token);
        }
    }
    all
}

impl Cues {
    fn note(&mut self, word: Token<'_>) {
        let opens = word.leads_sentence();
        let is_condition = (word.is_in(CONDITIONS) || (opens && word.is_in(PROVISOS)))
            && !word.is_in(&["if i had to"]);
        // In `[[A]] if it wins, and [[C]] for a tie` the condition makes a rule of all that follows.
        self.is_lasting |=
            (is_condition && !word.previous().is_word()) || word.is_in(&["according to"]);
        self.mentions |= is_condition
            || is_example(word)
            || word.is_in(REPORTS)
            || word.is_in(&["while", "although"]);
        self.denies |= is_negation(word);
        self.hedges |= word.is_in(HEDGES);
        let is_indefinite =
            opens && word.is_in(&["a", "an", "any", "only"]) && !word.next().spells("is");
        self.generalizes |=
            is_indefinite || (word.is_in(&["get", "earn", "deserve"]) && !self.concludes);
        self.is_personal |= word.is_in(&["i", "i'd", "i'll", "my"]);
        self.concludes |= (word.is_in(CONCLUSIONS) && (opens || word.previous().is(",")))
            || (self.is_personal && word.is_in(DECIDING));
        self.retracts |=
            (opens && (word.is_in(RETRACTIONS) || word.is_in(REVISIONS))) || word.is_in(CHANGES);
    }
}

fn is_example(word: Token<'_>) -> bool {
    word.is_in(EXAMPLES) || word.spells("example")
}

/// The commas of `For example, ...` and `It says, "..."` end no clause, nor does one inside a quotation.
fn ends_clause(token: Token<'_>) -> bool {
    let is_dash = token.is("-–") && token.spaced;
    let follows_cue = || {
        token
            .before(|token| token.is("."))
            .is_in(&["example", "instance", "g"])
            || token.next().is_quote()
    };
    (is_dash || token.is_in(CLAUSE_BREAKS)) && !token.quoted && !follows_cue()
}

/// Whether a question mark or a condition follows the value that ends before `end`: `TRUE, if they match`.
pub(super) fn leaves_open(end: Token<'_>) -> bool {
    let next = end.skip(|token| token.is_closer() || token.is(",(-—–"));
    let next = next.past(&["but only"]).unwrap_or(next);
    // `[[8]] If it had tests` is 8: the capital shows that a new sentence starts.
    let is_condition = next.is_in(CONDITIONS) || next.is_in(PROVISOS);
    next.is("?") || (is_condition && next.text() != "If")
}
