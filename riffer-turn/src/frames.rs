//! Cuts the bytes of a stream into events: server-sent events, or JSON lines.
//!
//! A decoder that follows the SSE standard would not do. It skips the lines in which failures arrive (an error body,
//! an HTML page, `error: {…}`), and replaces bytes that are not UTF-8, which would change a call's arguments.

const FIELDS: [&str; 4] = ["data: ", "event:", "id:", "retry:"];
const NOT_A_STREAM: &str = "the body is neither server-sent events nor JSON lines";
const NOT_UTF8: &str = "the stream is not UTF-8";

pub(crate) enum Frame<'a> {
    /// What should be one event's JSON.
    Event(&'a str),
    /// What the server framed as an error.
    Error(&'a str),
    /// A line of another kind, which is harmless only beside real events.
    Unknown,
    /// Why the stream cannot be read.
    Broken(&'static str),
    /// The stream ended inside an event.
    Cut,
}

/// What became of a frame.
#[derive(PartialEq)]
pub(crate) enum Outcome {
    Taken,
    /// An event's JSON is unfinished, and may go on in the next line.
    Incomplete,
    /// The turn has failed.
    Stop,
}

pub(crate) type Handler<'a> = dyn FnMut(Frame<'_>) -> Outcome + 'a;

#[derive(Default)]
pub(crate) struct Frames {
    /// The start of a line whose end has not arrived.
    line: Vec<u8>,
    /// The last line ended in `\r`, so a `\n` belongs to it.
    after_return: bool,
    /// The start of an event of several lines.
    pending: String,
    /// An `event:` line has come, and its data has not.
    awaits_data: bool,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Events,
    /// After `event: error`.
    Error,
    /// Not a stream but one value on several lines, as an error's body often is.
    Body,
}

impl Frames {
    pub(crate) fn push(&mut self, mut bytes: &[u8], handle: &mut Handler<'_>) {
        while !bytes.is_empty() {
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                bytes = &bytes[1..];
                continue;
            }
            let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) else {
                return self.hold(bytes);
            };
            self.after_return = bytes[end] == b'\r';
            let outcome = if self.line.is_empty() {
                self.read_line(&bytes[..end], handle)
            } else {
                self.hold(&bytes[..end]);
                let line = std::mem::take(&mut self.line);
                self.read_line(&line, handle)
            };
            if outcome == Outcome::Stop {
                return;
            }
            bytes = &bytes[end + 1..];
        }
    }

    /// Grows by a quarter instead of doubling, so that an endless line takes little more than the limit.
    fn hold(&mut self, bytes: &[u8]) {
        if bytes.len() > self.line.capacity() - self.line.len() {
            self.line
                .reserve_exact(bytes.len().max(self.line.len() / 4).max(64));
        }
        self.line.extend_from_slice(bytes);
    }

    fn read_line(&mut self, line: &[u8], handle: &mut Handler<'_>) -> Outcome {
        let line = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(line)
            .trim_ascii_start();
        if line.is_empty() && self.state != State::Body {
            self.awaits_data = false;
            return expect_whole(self.end_event(handle), handle);
        }
        if let Some(name) = line.strip_prefix(b"event:") {
            self.awaits_data = true;
            if name.trim_ascii() == b"error" {
                self.state = State::Error;
            }
            return Outcome::Taken;
        }
        let Ok(line) = str::from_utf8(line) else {
            return handle(Frame::Broken(NOT_UTF8));
        };
        self.awaits_data &= !line.starts_with(['d', '{']);
        if self.state == State::Body {
            return self.continue_event(line);
        }
        if line.starts_with(['{', '[']) {
            return self.start_event(line, State::Body, handle);
        }
        let (field, value) = split_field(line);
        match (field, value.trim_ascii()) {
            ("data", _) if self.state == State::Error || !self.pending.is_empty() => {
                self.continue_event(value)
            }
            ("data", data) if !data.is_empty() => self.start_event(data, State::Events, handle),
            ("error", error) => handle(Frame::Error(error)),
            ("" | "data" | "event" | "id" | "retry", _) => Outcome::Taken,
            _ if field
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) =>
            {
                handle(Frame::Unknown)
            }
            _ => handle(Frame::Broken(NOT_A_STREAM)),
        }
    }

    /// Hands on an event's first line. If there is more of it, that is read in the state `next`.
    fn start_event(&mut self, line: &str, next: State, handle: &mut Handler<'_>) -> Outcome {
        let outcome = handle(Frame::Event(line));
        if outcome != Outcome::Incomplete {
            return outcome;
        }
        self.state = next;
        self.continue_event(line)
    }

    fn continue_event(&mut self, line: &str) -> Outcome {
        self.pending.push_str(line);
        self.pending.push('\n');
        Outcome::Taken
    }

    fn end_event(&mut self, handle: &mut Handler<'_>) -> Outcome {
        let data = std::mem::take(&mut self.pending);
        if self.state == State::Error {
            handle(Frame::Error(data.trim()))
        } else if data.is_empty() {
            Outcome::Taken
        } else {
            handle(Frame::Event(data.trim_end()))
        }
    }

    /// The last event counts without its line break, provided that its JSON is whole.
    pub(crate) fn finish(mut self, handle: &mut Handler<'_>) {
        let line = std::mem::take(&mut self.line);
        let is_cut = match str::from_utf8(&line) {
            Ok(line) => starts_field(line.trim_start_matches('\u{feff}')),
            Err(error) => error.error_len().is_none(),
        };
        if !is_cut && !line.is_empty() && self.read_line(&line, handle) == Outcome::Stop {
            return;
        }
        if self.end_event(handle) == Outcome::Incomplete || is_cut || self.awaits_data {
            handle(Frame::Cut);
        }
    }
}

/// Whether a line stops before a field's value, as `dat` does.
fn starts_field(line: &str) -> bool {
    !line.is_empty() && FIELDS.iter().any(|field| field.starts_with(line))
}

/// Takes the outcome of an event of which no more will come.
pub(crate) fn expect_whole(outcome: Outcome, handle: &mut Handler<'_>) -> Outcome {
    if outcome == Outcome::Incomplete {
        handle(Frame::Broken("an event is not JSON: it is cut off"))
    } else {
        outcome
    }
}

/// `split_once` is slower for a colon this near the start.
fn split_field(line: &str) -> (&str, &str) {
    line.bytes()
        .position(|byte| byte == b':')
        .map_or((line, ""), |colon| (&line[..colon], &line[colon + 1..]))
}
