//! A workspace, a file beside it and a scripted model, for one test.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use example_support::scripted::{self, Reply};
use serde_json::Value;
use tempfile::TempDir;

pub const PROVIDERS: [&str; 3] = ["anthropic", "openai-responses", "openai-chat"];
pub const REPORT: Reply = Reply::Text(r#"{"summary": "Fine.", "changed": []}"#);
pub const WAITING: i32 = 3;

pub struct Setup {
    directory: TempDir,
    /// The arguments that begin the session.
    pub start: String,
    requests: Arc<Mutex<Vec<Value>>>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub output: String,
    pub errors: String,
}

impl Setup {
    pub fn new(provider: &str, replies: &[Reply]) -> Self {
        let script = scripted::in_order(replies);
        Self::in_directory(TempDir::new().unwrap(), provider, script)
    }

    pub fn in_directory(
        directory: TempDir,
        provider: &str,
        mut script: impl FnMut(&Value) -> Reply + Send + 'static,
    ) -> Self {
        let requests = Arc::<Mutex<Vec<Value>>>::default();
        let seen = Arc::clone(&requests);
        let url = scripted::serve(move |request| {
            seen.lock().unwrap().push(request.clone());
            script(request)
        });
        let url = url.unwrap();
        let setup = Self {
            directory,
            start: format!(
                "start session --provider {provider} --url {url} --model m --workspace work Go."
            ),
            requests,
        };
        fs::create_dir(setup.path("work")).unwrap();
        fs::write(setup.path("work/plan.md"), "Pack.").unwrap();
        fs::write(setup.path("outside.md"), "Hidden.").unwrap();
        setup
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.directory.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }

    /// All that the model has been told, as JSON text.
    pub fn told(&self) -> String {
        self.requests().last().unwrap().to_string()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = host();
        command
            .args(arguments.split(' '))
            .current_dir(&self.directory);
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Run {
        run(self.command(arguments), code)
    }

    #[track_caller]
    pub fn start(&self, code: i32) -> Run {
        self.run(&self.start, code)
    }
}

pub fn host() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_host"));
    command.env("NO_PROXY", "127.0.0.1").env_remove("API_KEY");
    command
}

#[track_caller]
pub fn run(mut command: Command, code: i32) -> Run {
    let output = command.output().unwrap();
    let run = Run {
        code: output.status.code().unwrap(),
        output: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    };
    assert_eq!(run.code, code, "{}\n{}", run.output, run.errors);
    run
}

/// One call whose arguments are made at run time.
pub fn call(name: &'static str, arguments: Value) -> Reply {
    Reply::Calls(vec![(name, &*arguments.to_string().leak())].leak())
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
