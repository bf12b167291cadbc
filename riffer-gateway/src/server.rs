//! The server's process, together with those that it starts: a process group on Unix, and a job on Windows.

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub struct Server(Box<dyn ChildWrapper>);

impl Server {
    /// Has to be called on the main thread: on Linux, the server gets SIGTERM when the thread that started it ends.
    pub fn start(
        program: &OsStr,
        arguments: &[OsString],
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        // `npx` is `npx.cmd` there, and `Command` looks for `.exe` alone.
        #[cfg(windows)]
        let program = which::which(program).map_err(io::Error::other)?;

        let mut command = CommandWrap::with_new(program, |command| {
            command
                .args(arguments)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::default());
        // With `KillOnDrop`, the job ends even if the gateway is killed, which is how a client stops it there.
        #[cfg(windows)]
        command
            .wrap(process_wrap::std::KillOnDrop)
            .wrap(process_wrap::std::JobObject);

        let mut child = command.spawn()?;
        let input = child.stdin().take().expect("it is piped");
        let output = child.stdout().take().expect("it is piped");
        Ok((Self(child), input, output))
    }

    #[cfg(unix)]
    pub fn has_exited(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    /// Asks the process itself, since a job has no status until its last process has ended.
    #[cfg(windows)]
    pub fn has_exited(&mut self) -> bool {
        !matches!(self.0.inner_mut().try_wait(), Ok(None))
    }

    /// Whether the processes that it started have ended too.
    #[cfg(unix)]
    pub fn is_gone(&mut self) -> bool {
        let group = nix::unistd::Pid::from_raw(self.0.id().cast_signed());
        self.has_exited() && nix::sys::signal::killpg(group, None).is_err()
    }

    #[cfg(windows)]
    pub fn is_gone(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        _ = self.0.signal(signal);
    }

    /// Windows has no signals to send. A console's Ctrl+C reaches the server by itself.
    #[cfg(windows)]
    pub fn signal(&self, _signal: i32) {}

    /// Kills whatever is left, and gives the server's status.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        _ = self.0.start_kill();
        self.0.wait()
    }
}
