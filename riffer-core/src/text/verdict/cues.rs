//! The few words before a token that position cannot stand in for: `for example`, `not`, `therefore`.

use crate::text::lexer::{Class, Token, Tokens};
use crate::text::words::{EXAMPLES, RETRACTIONS};

const REPORTS: &[&str] = &["says", "said", "claims", "wrote", "quotes", "prints"];
const CONCESSIONS: &[&str] = &["while", "although", "though"];
const NEGATIONS: &[&str] = &[
    "not",
    "never",
    "cannot",
    "disagree",
    "doubt",
    "rather than",
    "instead of",
];
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "no", "neither", "nor", "nothing", "maybe", "perhaps", "possibly", "probably", "likely", "unlikely", "might", "may",
    "could", "would be", "would get", "partly", "partially", "mostly", "almost", "hardly", "unclear", "unsure", "hard to", "wrong to",
    "false that",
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
    "rate", "give", "grade", "score", "assign", "award", "choose", "pick", "prefer", "conclude", "say", "think", "believe",
];
/// `provided` and `when` need their next word, because of `the answer provided` and `when compared`.
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "if", "unless", "whether", "assuming", "suppose", "supposing", "as long as", "so long as", "on condition",
];
#[rustfmt::skip]
const PROVISOS: &[&str] = &[
    "provided that", "provided the", "provided it", "provided they", "when the", "when it", "when they", "once",
    "pending", "subject to", "depending on", "in case", "otherwise", "only",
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
    /// `A` or `An` opens its clause, which is then about any answer: `A perfect one earns [[10]]`.
    pub(super) generalizes: bool,
    /// `I` in its sentence.
    pub(super) is_personal: bool,
    /// `Therefore` or `I rate` in its sentence.
    pub(super) concludes: bool,
    /// `Wait` or `Actually` opens its sentence.
    pub(super) retracts: bool,
    /// A condition covers the rest of the sentence, not only its clause.
    is_conditional: bool,
    is_example: bool,
}

/// The cues of each token, by its index.
pub(super) fn find(tokens: &Tokens<'_>) -> Vec<Cues> {
    let mut all = Vec::new();
    let mut cues = Cues::default();
    let mut is_introduced = false;
    for token in tokens.iter() {
        if token.is_break() {
            // `For example:` and `It says:` introduce the next line, or all of the fence that it opens.
            let colon = token.previous();
            let introduces = colon.is(":") && (cues.is_example || colon.previous().is_in(REPORTS));
            is_introduced =
                (introduces && colon.fence.is_none()) || (is_introduced && token.fence.is_some());
        }
        if token.opens_sentence {
            // In `Wait. It is FALSE.` the two sentences are one thought.
            let last_word = token.before(|token| !token.is_alphanumeric());
            cues = Cues {
                mentions: is_introduced,
                retracts: last_word.is_in(RETRACTIONS),
                ..Cues::default()
            };
        } else if ends_clause(token) {
            cues.mentions = is_introduced || cues.is_conditional;
            cues.is_example = false;
            cues.generalizes = false;
        }
        if ends_clause(token) || token.is_in(&["and", ":"]) {
            cues.denies = false;
            cues.hedges = false;
        }
        all.push(cues);
        if token.class == Class::Word {
            cues.note(token);
        }
    }
    all
}

impl Cues {
    fn note(&mut self, word: Token<'_>) {
        let opens = word.leads_sentence();
        let is_condition = (word.is_in(CONDITIONS) || (opens && word.is_in(PROVISOS)))
            && !word.is_in(&["if i had to", "only"]);
        // In `[[A]] if it wins, and [[C]] for a tie` the condition makes a rule of all that follows.
        self.is_conditional |= is_condition && word.previous().class != Class::Word;
        self.is_example |= word.is_in(EXAMPLES) || word.spells("example");
        self.mentions |=
            self.is_example || is_condition || word.is_in(REPORTS) || word.is_in(CONCESSIONS);
        self.denies |=
            word.is_in(NEGATIONS) || word.text().ends_with("n't") || word.text().ends_with("n’t");
        self.hedges |= word.is_in(HEDGES);
        self.generalizes |= opens && word.is_in(&["a", "an"]) && !word.next().spells("is");
        self.is_personal |= word.text().split(['\'', '’']).next() == Some("I");
        self.concludes |= (word.is_in(CONCLUSIONS) && (opens || word.previous().is(",")))
            || (self.is_personal && word.is_in(DECIDING));
        self.retracts |= opens && word.is_in(RETRACTIONS);
    }
}

/// The commas of `For example, ...` and `It says, "..."` end no clause, nor does one inside a quotation.
fn ends_clause(token: Token<'_>) -> bool {
    let is_dash = token.is("-–") && token.spaced && token.next().spaced;
    let follows_cue = || {
        let word = token.before(|token| token.is("."));
        word.is_in(&["example", "instance", "g"])
            || (word.is_in(REPORTS) && token.next().is_quote())
    };
    (is_dash || token.is_in(CLAUSE_BREAKS)) && !token.quoted && !follows_cue()
}

/// Whether a question mark or a condition follows the value that ends before `end`: `TRUE, if they match`.
pub(super) fn leaves_open(end: Token<'_>) -> bool {
    let next =
        end.skip(|token| token.is_closer() || token.is(",(-—–") || token.is_in(&["but only"]));
    // `[[8]] If it had tests` is 8: the capital shows that a new sentence starts.
    let is_capitalized =
        next.text().starts_with(char::is_uppercase) && next.text().ends_with(char::is_lowercase);
    // `Score: 8 - only one slip` has a reason.
    let is_remark = next.spells("only")
        && !end.skip(Token::is_closer).spells("only")
        && !next.next().is_in(&["if", "when"]);
    let is_condition = next.is_in(CONDITIONS) || next.is_in(PROVISOS);
    next.is("?") || (is_condition && !is_capitalized && !is_remark)
}
