//! All that a session needs to go on in another process. Each change is saved before anything depends on it.

use std::fs::{self, File};
use std::io::Write;
use std::mem;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use riffer_runtime::Provider;
use riffer_turn::{Tokens, ToolCall, ToolResult, Turn};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

pub const PROVIDERS: [&str; 3] = ["anthropic", "openai-responses", "openai-chat"];
const STATE: &str = "session.json";

#[derive(Clone, clap::Args, Serialize, Deserialize)]
pub struct Settings {
    /// The API that the server speaks.
    #[arg(long, value_parser = provider_parser())]
    pub provider: Provider,
    /// The API's base URL, with its version.
    #[arg(long)]
    pub url: String,
    /// The model's name.
    #[arg(long)]
    pub model: String,
    /// The only directory that the model can reach.
    #[arg(long)]
    pub workspace: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct State {
    settings: Settings,
    history: Vec<Value>,
    tokens: Tokens,
    /// The turn that is not yet in the history.
    turn: Option<Turn>,
    /// The results of its first calls.
    results: Vec<ToolResult>,
    /// The number of the last question. Call ids will not do: some servers use the same ones in every turn.
    question: u32,
    next_call: NextCall,
}

/// How far the first call without a result has come.
#[derive(PartialEq, Serialize, Deserialize)]
enum NextCall {
    New,
    Waiting,
    /// With the result that it gets if the process ends now.
    Running(ToolResult),
}

pub struct Session {
    directory: PathBuf,
    state: State,
    /// Keeps a second process from running the same call.
    _lock: File,
}

impl Session {
    pub fn create(directory: &Path, mut settings: Settings, prompt: &str) -> Result<Self> {
        let workspace = settings.workspace.canonicalize();
        settings.workspace = workspace.context("cannot open the workspace")?;
        let directory = path::absolute(directory)?;
        let parent = directory.parent().unwrap_or(&directory).canonicalize();
        let parent = parent.context("cannot create the session")?;
        ensure!(
            !parent.starts_with(&settings.workspace),
            "the session says what may run, so it has to be outside the workspace"
        );
        fs::create_dir(&directory).context("cannot create the session")?;
        let session = Self {
            _lock: lock(&directory)?,
            directory,
            state: State {
                settings,
                history: vec![user(prompt)],
                tokens: Tokens::default(),
                turn: None,
                results: Vec::new(),
                question: 0,
                next_call: NextCall::New,
            },
        };
        session.save()?;
        Ok(session)
    }

    pub fn open(directory: &Path) -> Result<Self> {
        let file = directory.join(STATE);
        ensure!(file.exists(), "there is no session in {directory:?}");
        let mut session = Self {
            _lock: lock(directory)?,
            directory: directory.into(),
            state: serde_json::from_slice(&fs::read(file)?).context("cannot read the session")?,
        };
        if let NextCall::Running(unknown) = &session.state.next_call {
            session.record(unknown.clone())?;
        }
        Ok(session)
    }

    /// Opens it only if it waits for this question, so that a repeated command decides nothing else.
    pub fn open_at(directory: &Path, question: u32) -> Result<Self> {
        let session = Self::open(directory)?;
        let state = &session.state;
        ensure!(
            state.next_call == NextCall::Waiting && state.question == question,
            "question {question} is not open"
        );
        Ok(session)
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub fn history(&self) -> &[Value] {
        &self.state.history
    }

    pub fn tokens(&self) -> Tokens {
        self.state.tokens
    }

    pub fn turn(&self) -> Option<&Turn> {
        self.state.turn.as_ref()
    }

    /// How many of the turn's calls have their result.
    pub fn answered(&self) -> usize {
        self.state.results.len()
    }

    pub fn count(&mut self, tokens: Option<Tokens>) -> Result<()> {
        self.state.tokens += tokens.unwrap_or_default();
        self.save()
    }

    pub fn open_turn(&mut self, turn: Turn) -> Result<()> {
        self.state.turn = Some(turn);
        self.save()
    }

    /// Lets the next call wait, and gives its question's number.
    pub fn wait(&mut self) -> Result<u32> {
        if self.state.next_call != NextCall::Waiting {
            self.state.next_call = NextCall::Waiting;
            self.state.question += 1;
            self.save()?;
        }
        Ok(self.state.question)
    }

    /// Notes that the next call is about to run. From here on, not even a crash makes it run again.
    pub fn begin(&mut self, call: &ToolCall) -> Result<()> {
        let unknown =
            call.error("The host stopped during this call. Check whether it had its effect.");
        self.state.next_call = NextCall::Running(unknown);
        self.save()
    }

    pub fn record(&mut self, result: ToolResult) -> Result<()> {
        self.state.results.push(result);
        self.state.next_call = NextCall::New;
        self.save()
    }

    /// Moves the turn and its results into the history, followed by any feedback on its answer.
    pub fn close_turn(&mut self, feedback: Option<&str>) -> Result<()> {
        let turn = self.state.turn.take().context("no turn is open")?;
        let results = mem::take(&mut self.state.results);
        self.state.history.extend(turn.messages(results)?);
        self.state.history.extend(feedback.map(user));
        self.save()
    }

    /// Replaces the file in one step, so that a crash leaves the old state or the new one.
    fn save(&self) -> Result<()> {
        let mut file = NamedTempFile::new_in(&self.directory)?;
        file.write_all(&serde_json::to_vec(&self.state)?)?;
        file.as_file().sync_all()?;
        file.persist(self.directory.join(STATE))?;
        Ok(())
    }
}

fn provider_parser() -> impl TypedValueParser<Value = Provider> {
    PossibleValuesParser::new(PROVIDERS).try_map(|name| name.parse::<Provider>())
}

/// The three APIs agree on this.
fn user(text: &str) -> Value {
    json!({"role": "user", "content": text})
}

fn lock(directory: &Path) -> Result<File> {
    let file = File::create(directory.join("lock"))?;
    file.try_lock().context("another process has the session")?;
    Ok(file)
}
