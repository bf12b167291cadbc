//! The pipeline: find the statements, set aside templates and mentions, and decide.

use super::decision::{Source, Verdict, VerdictErrorKind};
use super::rubric::{GRAMMAR, Grade, Rubric, Term};
use super::stance::{Stance, is_conceded, is_left_open, is_quoted, stances};
use super::statement::{self, Rank, Statement};
use super::{prose, templates};
use crate::json::Fault;
use crate::support::vectors::{CollectVec, retain};
use crate::text::lexer::tables::{CLAUSE_BREAKS, COPULAS};
use crate::text::lexer::{Class, Token, Tokens, lex};

pub(super) fn decide(text: &str, rubric: &Rubric) -> Result<Verdict<Grade>, VerdictErrorKind> {
    let tokens = &lex(text, GRAMMAR).ok_or(VerdictErrorKind::Truncated)?;
    check_finished(text, tokens, rubric)?;
    let evidence = Evidence::gather(tokens, rubric);
    match evidence.winner() {
        Some(winner) => evidence.verdict_from_statement(winner),
        None => evidence
            .verdict_from_prose()
            .ok_or(VerdictErrorKind::NotFound),
    }
}

/// Everything in one reply that bears on its verdict.
struct Evidence<'a> {
    tokens: &'a Tokens<'a>,
    rubric: &'a Rubric,
    /// For each token, whether it only offers the choices, as in `TRUE|FALSE`.
    in_template: Vec<bool>,
    /// For each token, what the words before it make of it.
    stances: Vec<Stance>,
    /// The judge's own statements.
    stated: Vec<Statement<'a>>,
    /// The statements that the judge quotes, doubts or gives as examples.
    mentioned: Vec<Statement<'a>>,
    /// The choices that the last sentence names outside any statement.
    closing: Vec<Term<'a>>,
}

impl<'a> Evidence<'a> {
    fn gather(tokens: &'a Tokens<'a>, rubric: &'a Rubric) -> Self {
        // A score reader has no choices: a number in running text may be anything.
        let choices = if rubric.scale.is_score() {
            Vec::new()
        } else {
            rubric.scale.terms(tokens.iter()).collect_vec()
        };
        let in_template = templates::find(tokens, &choices, rubric);
        let stances = stances(tokens);

        let mut statements = statement::collect(tokens, &choices, rubric);
        retain(&mut statements, &mut |statement| {
            !in_template[statement.value.index]
        });
        let (mut stated, mut mentioned) = set_aside_mentions(statements, &stances);

        let mut closing = prose::closing_choices(tokens, &choices);
        retain(&mut closing, &mut |term| {
            !in_template[term.first.index] && !is_stated(*term, &stated)
        });

        if let Some(marker) = take_only_marker(&stated, &mut mentioned, &stances) {
            stated.push(marker);
        }
        // A JSON key is used only if no key that the reader prefers is found.
        let first_key = stated.iter().filter_map(|statement| statement.key).min();
        retain(&mut stated, &mut |statement| {
            statement.key.is_none() || statement.key == first_key
        });

        Self {
            tokens,
            rubric,
            in_template,
            stances,
            stated,
            mentioned,
            closing,
        }
    }

    /// The last statement of the highest rank, unless it is too weak to be the verdict.
    fn winner(&self) -> Option<&Statement<'a>> {
        let best = self
            .stated
            .iter()
            .max_by_key(|statement| (statement.rank, statement.value.index))?;
        let is_too_weak = match best.rank {
            // `Max score: 10` alone is no verdict.
            Rank::Foreign => true,
            // `The correct answer is B, so the prediction is CORRECT.` is CORRECT, not B.
            Rank::Qualified => {
                let in_prose = prose::asserted_choice(&self.closing, &self.stances);
                in_prose.is_some_and(|term| best.grade() != Some(term.grade))
            }
            Rank::Loose | Rank::Firm => false,
        };
        if is_too_weak { None } else { Some(best) }
    }

    fn verdict_from_statement(
        &self,
        winner: &Statement<'a>,
    ) -> Result<Verdict<Grade>, VerdictErrorKind> {
        let (value, span) = winner.stated.clone().ok_or(VerdictErrorKind::Invalid)?;
        let other_closing = self.closing.last().filter(|term| term.grade != value);

        // `Yes, they look alike, but the dates differ, so no.` is ambiguous. After `Yes.` it would only be contested.
        let opens_longer_line = winner.source == Source::Line && !winner.end.ends_line();
        let is_reversed =
            opens_longer_line && other_closing.is_some_and(|term| term.end.ends_text());
        if is_reversed && winner.end.is(",") {
            return Err(VerdictErrorKind::Ambiguous);
        }
        // `Decision: TRUE\nWait, that should be FALSE.` is ambiguous.
        if prose::retracts(winner.end, value, &self.rubric.scale, &self.in_template) {
            return Err(VerdictErrorKind::Ambiguous);
        }
        // Of `Style score: 8` and `Logic score: 5`, neither is the score.
        if winner.rank == Rank::Qualified {
            let same_rank = self
                .stated
                .iter()
                .filter(|statement| statement.rank == winner.rank);
            if other_closing.is_some() || any_differs(same_rank, value) {
                return Err(VerdictErrorKind::Ambiguous);
            }
        }

        let contested = is_reversed || self.is_contested(winner, value);
        if contested && self.rubric.strict {
            return Err(VerdictErrorKind::Ambiguous);
        }
        Ok(Verdict {
            value,
            source: winner.source,
            contested,
            span: Some(span),
        })
    }

    fn is_contested(&self, winner: &Statement<'a>, value: Grade) -> bool {
        // `If brevity counted, [[A]] would win` casts no doubt on a firm verdict after it.
        let is_hypothesis = |other: &Statement<'_>| {
            let is_earlier = other.value.index < winner.value.index;
            winner.rank == Rank::Firm && is_earlier && self.stances[other.start.index].conditional
        };
        let rivals = self.stated.iter().filter(|other| !is_hypothesis(other));
        // `Decision: FALSE\nThe answer says "Decision: TRUE".` is contested. With the lines swapped it is not.
        let later_mentions = self
            .mentioned
            .iter()
            .filter(|mention| mention.value.index > winner.value.index);
        any_differs(rivals.chain(later_mentions), value)
            || self.concludes_otherwise(winner.end, value)
            || is_conceded(winner)
            || may_be_intermediate(winner, self.tokens)
    }

    /// The last resort: a mention that ends the reply, or else the choice that the last sentence asserts.
    fn verdict_from_prose(&self) -> Option<Verdict<Grade>> {
        if !self.rubric.reads_prose || self.rubric.strict {
            return None;
        }
        // `I rate it as follows: "Rating: 8".` is 8, although it is quoted.
        let last_mention = self
            .mentioned
            .last()
            .filter(|mention| may_be_own(mention, &self.stances));
        let (value, span) = match last_mention.and_then(|mention| mention.stated.clone()) {
            Some(stated) => stated,
            // `The two agree, so TRUE.` is TRUE.
            None => prose::asserted_choice(&self.closing, &self.stances)?.stated(),
        };
        let statements = self.stated.iter().chain(&self.mentioned);
        let contested =
            any_differs(statements, value) || self.concludes_otherwise(self.tokens.get(0), value);
        Some(Verdict {
            value,
            source: Source::Prose,
            contested,
            span: Some(span),
        })
    }

    /// Whether a sentence from `start` on ends by asserting another value: `On reflection, this should be FALSE.`
    fn concludes_otherwise(&self, start: Token<'_>, value: Grade) -> bool {
        if !self.rubric.reads_prose {
            return false;
        }
        let scale = &self.rubric.scale;
        scale.terms(start.onward()).any(|term| {
            let is_other = term.grade != value && scale.holds(term.grade);
            is_other
                && !self.in_template[term.first.index]
                && prose::is_conclusion(term, &self.stances)
        })
    }
}

/// Whether a qualified label may be only a step towards the verdict. Examples are `Base score: 10` in a reply that is
/// cut off, and `The correct answer is C.` with more sentences after it.
fn may_be_intermediate<'a>(winner: &Statement<'a>, tokens: &'a Tokens<'a>) -> bool {
    let last = prose::last_sentence(tokens);
    let is_unsure = if winner.in_sentence {
        !winner.is_description()
    } else {
        !prose::is_finished(last)
    };
    winner.rank == Rank::Qualified && winner.value.index < last.index && is_unsure
}

/// Whether the term belongs to one of the statements, which are in order.
fn is_stated(term: Term<'_>, stated: &[Statement<'_>]) -> bool {
    let before =
        &stated[..stated.partition_point(|statement| statement.value.index <= term.first.index)];
    before
        .last()
        .is_some_and(|statement| term.first.index < statement.end.index)
}

/// Fails if the reply ends inside a JSON object or a marker.
fn check_finished(
    text: &str,
    tokens: &Tokens<'_>,
    rubric: &Rubric,
) -> Result<(), VerdictErrorKind> {
    // `{"answer_score":` is truncated, and an object that nests too deep is over the limit.
    if let Some(opener) = tokens.iter().find(|token| token.runs_out) {
        return match GRAMMAR.value_end(text, opener.span().start) {
            Err(breakage) if breakage.fault == Fault::TooDeep => Err(VerdictErrorKind::Limit),
            _ => Err(VerdictErrorKind::Truncated),
        };
    }
    // `Rating: [[1` may have gone on as `[[10]]`.
    if statement::is_cut_off(tokens, rubric) {
        return Err(VerdictErrorKind::Truncated);
    }
    Ok(())
}

/// The judge's own statements, and those that it only mentions.
fn set_aside_mentions<'a>(
    mut all: Vec<Statement<'a>>,
    stances: &[Stance],
) -> (Vec<Statement<'a>>, Vec<Statement<'a>>) {
    // `If it cited a source, [[9]]` yields to a verdict without a condition.
    for statement in all
        .iter_mut()
        .filter(|statement| stances[statement.start.index].conditional)
    {
        statement.rank = statement.rank.min(Rank::Loose);
    }
    // A condition goes on to the end of its sentence: in `[[A]] if it wins, and [[C]] for a tie`, both are mentions.
    let mut in_rule = false;
    all.into_iter().partition(|statement| {
        let stance = stances[statement.start.index];
        let is_doubted = stance.doubted && statement.in_sentence;
        in_rule = is_left_open(statement) || (in_rule && stance.conditional);
        !(stance.cued || is_doubted || is_quoted(statement) || in_rule)
    })
}

/// Takes the mention that is the reply's only marker and may be the judge's own: `My verdict would be [[A]].`
fn take_only_marker<'a>(
    stated: &[Statement<'a>],
    mentioned: &mut Vec<Statement<'a>>,
    stances: &[Stance],
) -> Option<Statement<'a>> {
    let markers = stated
        .iter()
        .chain(&*mentioned)
        .filter(|statement| statement.source == Source::Marker)
        .count();
    let only = mentioned.pop_if(|last| {
        last.source == Source::Marker && markers == 1 && may_be_own(last, stances)
    })?;
    Some(Statement {
        rank: only.rank.min(Rank::Loose),
        ..only
    })
}

/// Whether a mention ends the reply and may be the judge's own verdict after all.
fn may_be_own(mention: &Statement<'_>, stances: &[Stance]) -> bool {
    if !mention.end.ends_text() || is_left_open(mention) || mention.rank == Rank::Foreign {
        return false;
    }
    let Stance {
        cued,
        doubted,
        personal,
        ..
    } = stances[mention.start.index];
    let is_borrowed = if mention.source == Source::Label {
        // In `It ends with "Score: 9".` the label is the object of someone else's verb.
        let lead = mention
            .start
            .before(|token| token.is_wrapper() || token.quoted);
        let is_introduced = personal || lead.is_in(COPULAS) || lead.is_in(CLAUSE_BREAKS);
        let is_object = lead.class == Class::Word && !is_introduced;
        cued || doubted || is_object
    } else {
        // A marker or a key needs both a cue and quotes to be someone else's: `It says "[[A]]".`
        cued && is_quoted(mention)
    };
    !is_borrowed
}

fn any_differs<'a>(mut statements: impl Iterator<Item = &'a Statement<'a>>, grade: Grade) -> bool {
    statements.any(|statement| statement.grade().is_some_and(|other| other != grade))
}
