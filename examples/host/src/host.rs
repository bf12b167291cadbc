//! The loop: ask the model, answer its calls, and read its report.

use std::time::Duration;

use anyhow::{Result, bail};
use example_support::terminal;
use riffer_runtime::{Options, ToolParams};
use riffer_turn::{FailureKind, Stop, ToolCall, Turn};

use crate::model::Model;
use crate::session::Session;
use crate::tools::{self, Tools};

/// How many turns one process takes, so that a model in a circle does not spend without end.
const MAX_TURNS: usize = 30;
/// How often one request is sent.
const MAX_ATTEMPTS: u32 = 4;
const FIRST_WAIT: Duration = Duration::from_secs(1);

/// What was done.
#[derive(ToolParams)]
pub struct Report {
    /// One or two sentences for the user.
    pub summary: String,
    /// The files that were edited or deleted.
    pub changed: Vec<String>,
}

/// What the user said about the call that waits.
pub enum Decision {
    Approve,
    Deny,
}

pub enum Outcome {
    Done(Report),
    Waiting { question: u32, call: String },
}

pub struct Host<'a> {
    session: &'a mut Session,
    tools: Tools,
    model: Model,
}

impl<'a> Host<'a> {
    pub async fn start(session: &'a mut Session) -> Result<Self> {
        let settings = session.settings();
        let tools = Tools::start(&settings.workspace, session.directory()).await?;
        let answer = Report::strict_schema(settings.provider)?;
        let definitions = tools
            .toolbox
            .strict_definitions_with_answer(settings.provider, &answer);
        let model = Model::new(settings, definitions, answer)?;
        Ok(Self {
            session,
            tools,
            model,
        })
    }

    /// Goes on until the model reports, or a call has to wait. The decision is for the first unanswered call alone.
    pub async fn run(mut self, mut decision: Option<Decision>) -> Result<Outcome> {
        for _ in 0..MAX_TURNS {
            let turn = match self.session.turn() {
                Some(saved) => saved.clone(),
                None => self.ask().await?,
            };
            for call in turn.calls().iter().skip(self.session.answered()) {
                if let Some(waiting) = self.answer(call, decision.take()).await? {
                    return Ok(waiting);
                }
            }
            let mut feedback = None;
            if turn.stop() == Stop::Finished && turn.calls().is_empty() {
                match Report::from_input(turn.answer(), &Options::new()) {
                    Ok(report) => return Ok(Outcome::Done(report.value)),
                    Err(error) => feedback = Some(error.feedback_with_signature()),
                }
            }
            if let Some(feedback) = &feedback {
                terminal::result(feedback);
            }
            self.session.close_turn(feedback.as_deref())?;
        }
        bail!("no report after {MAX_TURNS} turns")
    }

    /// Gets the next turn, and saves it.
    async fn ask(&mut self) -> Result<Turn> {
        let mut wait = FIRST_WAIT;
        for attempt in 1..=MAX_ATTEMPTS {
            let turn = self.model.ask(self.session.history()).await?;
            self.session.count(turn.tokens())?;
            let reason = turn.stop_reason().unwrap_or("the stream ended early");
            match turn.failure().map(|failure| failure.kind()) {
                Some(FailureKind::Busy | FailureKind::Stream) => {}
                Some(FailureKind::ContextLength) => bail!("the session is too long: {reason}"),
                Some(_) => bail!("the request failed: {reason}"),
                None if turn.stop() == Stop::Refused => bail!("the model declined: {reason}"),
                // With calls, it is answered instead: none can be read, and their feedback says why.
                None if turn.stop() == Stop::Interrupted && turn.calls().is_empty() => {}
                None => {
                    self.session.open_turn(turn.clone())?;
                    return Ok(turn);
                }
            }
            terminal::result(&format!("Attempt {attempt} failed: {reason}"));
            if attempt < MAX_ATTEMPTS {
                tokio::time::sleep(wait).await;
                wait *= 2;
            }
        }
        bail!("gave up after {MAX_ATTEMPTS} attempts")
    }

    /// Saves the call's result, or else the question that it has to wait for.
    async fn answer(
        &mut self,
        call: &ToolCall,
        decision: Option<Decision>,
    ) -> Result<Option<Outcome>> {
        let result = match (self.tools.read(call), decision) {
            (_, Some(Decision::Deny)) => call.error("The user did not allow this call."),
            (Err(error), _) => call.error(error.feedback_with_signature()),
            (Ok(action), None) if self.tools.needs_approval(call) => {
                return Ok(Some(Outcome::Waiting {
                    question: self.session.wait()?,
                    call: tools::describe(&action),
                }));
            }
            (Ok(action), _) => {
                self.session.begin(call)?;
                self.tools.run(call, action).await
            }
        };
        terminal::result(&result.text());
        self.session.record(result)?;
        Ok(None)
    }
}
