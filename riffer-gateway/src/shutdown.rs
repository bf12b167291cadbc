//! Waits for either side to end or for a signal, and then ends the rest without losing a line or leaving a process.

use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use signal_hook::consts::{SIGTERM, TERM_SIGNALS};

use crate::log::warn;
use crate::relay::Relay;
use crate::server::Server;

/// How long a silent server has to exit, once either side has ended.
const SILENT_GRACE: Duration = Duration::from_secs(5);
/// The same for one that keeps writing.
const MAX_GRACE: Duration = Duration::from_secs(30);
/// How long the server has after a signal. The official clients kill the gateway two seconds after their SIGTERM.
const SIGNAL_GRACE: Duration = Duration::from_millis(1500);
/// How long to wait for more output from a server that has exited. A process that it started may hold the pipe open.
const LINGER: Duration = Duration::from_secs(1);
const IDLE_POLL: Duration = Duration::from_millis(50);
const POLL: Duration = Duration::from_millis(5);

/// The last signal that asked the gateway to end, or 0.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let last = Arc::new(AtomicUsize::new(0));
        let signals = TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        for &signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&last), signal as usize)?;
        }
        Ok(Self(last))
    }

    fn received(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }
}

/// Gives the server's status.
pub fn supervise(server: &mut Server, relay: &Relay, signals: &Signals) -> io::Result<ExitStatus> {
    let a_side_has_ended =
        || relay.input_has_ended() || relay.output_has_ended() || client_has_hung_up();
    while signals.received().is_none() && !server.has_exited() && !a_side_has_ended() {
        thread::sleep(IDLE_POLL);
    }
    let_server_finish(server, relay, signals);

    if signals.received().is_none() && !server.has_exited() {
        warn("the server did not exit, so it is stopped");
    }
    server.signal(signals.received().unwrap_or(SIGTERM));
    let signalled = Instant::now();
    while !server.is_gone() && signalled.elapsed() < SIGNAL_GRACE {
        thread::sleep(POLL);
    }
    let status = server.kill();

    flush_output(relay, signals);
    status
}

fn let_server_finish(server: &mut Server, relay: &Relay, signals: &Signals) {
    let start = Instant::now();
    let mut silence = Silence::new(relay);
    while signals.received().is_none() && start.elapsed() < MAX_GRACE {
        let has_exited = server.has_exited();
        if has_exited || relay.input_has_ended() || relay.output_has_ended() {
            relay.try_close_server_input();
        }
        let grace = if has_exited { LINGER } else { SILENT_GRACE };
        if (has_exited && relay.output_has_ended()) || silence.elapsed(relay.is_holding()) > grace {
            return;
        }
        thread::sleep(POLL);
    }
}

/// A client that is slow to read still gets every line, unless it has sent a signal.
fn flush_output(relay: &Relay, signals: &Signals) {
    let start = Instant::now();
    let mut silence = Silence::new(relay);
    while !relay.output_has_ended() || relay.is_writing() {
        let is_overdue = signals.received().is_some() && start.elapsed() > LINGER;
        if is_overdue || silence.elapsed(false) > LINGER {
            return;
        }
        thread::sleep(POLL);
    }
}

/// The time since a line last moved.
struct Silence<'a> {
    relay: &'a Relay,
    traffic: u64,
    since: Instant,
}

impl<'a> Silence<'a> {
    fn new(relay: &'a Relay) -> Self {
        Self {
            relay,
            traffic: relay.traffic(),
            since: Instant::now(),
        }
    }

    fn elapsed(&mut self, is_busy: bool) -> Duration {
        if is_busy || self.relay.is_writing() || self.relay.traffic() != self.traffic {
            *self = Self::new(self.relay);
        }
        self.since.elapsed()
    }
}

/// The relay cannot come to the end of its input while it writes to a server that has stopped reading.
#[cfg(unix)]
fn client_has_hung_up() -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    let input = io::stdin();
    let mut polled = [PollFd::new(input.as_fd(), PollFlags::POLLIN)];
    _ = poll(&mut polled, PollTimeout::ZERO);
    polled[0]
        .revents()
        .is_some_and(|events| events.contains(PollFlags::POLLHUP))
}

#[cfg(windows)]
fn client_has_hung_up() -> bool {
    false
}
