//! Lines that wait for another thread, in bounded memory.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Instant;

/// With this many bytes waiting, whoever brings another line has to wait too.
const MAX_BYTES: usize = 4 << 20;
/// About what a line takes beside its text.
const BYTES_PER_LINE: usize = 64;
const UNPOISONED: &str = "nothing panics while it holds the lock";

#[derive(Default)]
pub struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: VecDeque<(Vec<u8>, Instant)>,
    /// The size of the lines that wait, and of the one that is being dealt with.
    bytes: usize,
}

impl Backlog {
    /// Waits while the backlog is full.
    pub fn push(&self, line: Vec<u8>) {
        let mut state = self.wait_until(|state| state.bytes < MAX_BYTES);
        state.bytes += line.len() + BYTES_PER_LINE;
        state.lines.push_back((line, Instant::now()));
        self.changed.notify_all();
    }

    /// Gives `deal` each line in turn, with the time when it came. It never returns.
    pub fn serve(&self, deal: impl Fn(&[u8], Instant)) {
        let next = || {
            let mut state = self.wait_until(|state| !state.lines.is_empty());
            state.lines.pop_front()
        };
        while let Some((line, arrived)) = next() {
            deal(&line, arrived);
            self.state.lock().expect(UNPOISONED).bytes -= line.len() + BYTES_PER_LINE;
            self.changed.notify_all();
        }
    }

    /// Whether every line has been dealt with.
    pub fn is_empty(&self) -> bool {
        self.state.lock().expect(UNPOISONED).bytes == 0
    }

    pub fn wait_until_empty(&self) {
        drop(self.wait_until(|state| state.bytes == 0));
    }

    fn wait_until(&self, is_met: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().expect(UNPOISONED);
        let state = self.changed.wait_while(state, |state| !is_met(state));
        state.expect(UNPOISONED)
    }
}
