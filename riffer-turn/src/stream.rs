//! A turn while it streams.

use std::fmt;

use riffer_runtime::stream::Preview;
use riffer_runtime::{Options, Provider};

use crate::api::{self, Api, Reader};
use crate::draft::Draft;
use crate::event::TurnEvent;
use crate::frames::{self, Frame, Frames, Outcome};
use crate::json::{self, Json};
use crate::turn::Turn;

/// Reads a streamed response. The result does not depend on where the bytes are cut, and the work is linear.
///
/// ```
/// use riffer_runtime::{Options, Provider};
/// use riffer_turn::{Stop, TurnEvent, TurnStream};
///
/// let mut stream = TurnStream::new(Provider::OpenAiChat, &Options::new());
/// let mut shown = String::new();
/// for bytes in [r#"data: {"choices": [{"delta": {"cont"#, "ent\": \"Hello\"}}]}\n\n"] {
///     stream.push(bytes.as_bytes(), |event| {
///         if let TurnEvent::Text(text) = event {
///             shown.push_str(text);
///         }
///     });
/// }
/// assert_eq!(shown, "Hello");
///
/// // The connection dropped before the provider said that it was done.
/// assert_eq!(stream.finish().stop(), Stop::Interrupted);
/// ```
pub struct TurnStream {
    frames: Frames,
    events: Events,
    max_bytes: usize,
    received: usize,
}

/// Takes each frame to the provider's reader.
struct Events {
    api: Api,
    reader: Box<dyn Reader>,
    draft: Draft,
    has_own_event: bool,
    has_unknown_event: bool,
}

impl TurnStream {
    /// `max_bytes` of the options limits the whole stream, framing included. The previews follow the options too.
    pub fn new(provider: Provider, options: &Options) -> Self {
        let mut draft = Draft::new(Some(options.clone()));
        let api = Api::of(provider).unwrap_or_else(|message| {
            draft.fail(message);
            Api::Chat
        });
        let events = Events {
            api,
            reader: api.reader(),
            draft,
            has_own_event: false,
            has_unknown_event: false,
        };
        Self {
            frames: Frames::default(),
            events,
            max_bytes: options.get_max_bytes(),
            received: 0,
        }
    }

    /// Adds the next bytes of the body, which may be cut anywhere, and calls `on` for each event that they complete.
    ///
    /// For Bedrock, the bytes are JSON lines such as `{"contentBlockDelta": …}`, not its binary frames.
    /// Once the turn has failed, further bytes are dropped.
    pub fn push(&mut self, bytes: &[u8], mut on: impl FnMut(TurnEvent<'_>)) {
        if !self.events.draft.has_failed() {
            let within = &bytes[..bytes.len().min(self.room())];
            self.frames
                .push(within, &mut |frame| self.events.read(frame, &mut on));
            self.count(bytes.len());
        }
    }

    /// Adds one event that an SDK has already framed: its JSON, or `[DONE]`.
    pub fn push_event(&mut self, json: &str, mut on: impl FnMut(TurnEvent<'_>)) {
        self.count(json.len());
        if !self.events.draft.has_failed() {
            let mut read = |frame: Frame<'_>| self.events.read(frame, &mut on);
            frames::expect_whole(read(Frame::Event(json.trim())), &mut read);
        }
    }

    /// The arguments so far of the call that events give this `index`, once it has a name. They are only for display.
    pub fn preview(&self, index: usize) -> Option<&Preview> {
        self.events.draft.preview(index)
    }

    /// Ends the stream. Call it after a read error too: without its terminal event, the turn is interrupted.
    ///
    /// It gives no events, so a last event without its line break shows only in the turn.
    pub fn finish(self) -> Turn {
        let mut events = self.events;
        if !events.draft.has_failed() {
            self.frames
                .finish(&mut |frame| events.read(frame, &mut |_| {}));
        }
        if events.has_unknown_event && !events.has_own_event && !events.draft.has_failed() {
            events.draft.fail(events.api.mismatch(&json::NULL));
        }
        Turn::from_draft(events.api, events.reader, events.draft)
    }

    fn room(&self) -> usize {
        self.max_bytes.saturating_sub(self.received)
    }

    fn count(&mut self, bytes: usize) {
        if bytes > self.room() && !self.events.draft.has_failed() {
            self.events.draft.fail(format!(
                "the stream is longer than {} bytes",
                self.max_bytes
            ));
            self.frames = Frames::default();
        }
        self.received = self.received.saturating_add(bytes);
    }
}

impl Events {
    fn read(&mut self, frame: Frame<'_>, on: &mut dyn FnMut(TurnEvent<'_>)) -> Outcome {
        match frame {
            Frame::Event("[DONE]") => self.reader.done(&mut self.draft),
            Frame::Event(json) => match json::parse(json) {
                Ok(document) => self.json(&document, on),
                Err(_) if is_unfinished(json) => return Outcome::Incomplete,
                Err(error) => self.draft.fail(format!("an event is not JSON: {error}")),
            },
            Frame::Error(data) => self.draft.report(Some(api::framed_failure(data))),
            Frame::Unknown => self.has_unknown_event = true,
            Frame::Broken(message) => self.draft.fail(message),
            Frame::Cut => self.draft.is_cut = true,
        }
        if self.draft.has_failed() {
            Outcome::Stop
        } else {
            Outcome::Taken
        }
    }

    fn event(&mut self, event: Json<'_>, on: &mut dyn FnMut(TurnEvent<'_>)) {
        self.has_own_event = self.has_own_event || self.api.is_event(event);
        if self.has_own_event {
            let known_calls = self.draft.calls.len();
            self.reader.event(event, &mut self.draft.writer(on));
            self.draft.set_origin(known_calls, event.raw);
        } else if Api::recognize(event).is_some() {
            self.draft.fail(self.api.mismatch(event));
        } else if event.text("type") != "ping" {
            self.has_unknown_event = true;
        }
        self.draft.report(api::failure(event));
    }

    fn json(&mut self, json: Json<'_>, on: &mut dyn FnMut(TurnEvent<'_>)) {
        self.event(json, on);
        // Without `alt=sse`, Gemini sends its chunks, or its error, in an array.
        for event in json.items() {
            if !self.draft.has_failed() {
                self.event(event, on);
            }
        }
    }
}

/// Whether more was to come of an event, as of `[DO` or `{"done": tr`.
fn is_unfinished(event: &str) -> bool {
    // serde_json calls a number that stops at `-`, `1.` or `1e` invalid, not cut off.
    let json = event.trim_end_matches(['-', '+', '.', 'e', 'E']);
    "[DONE]".starts_with(event) || json::validate(json).is_err_and(|error| error.is_eof())
}

impl fmt::Debug for TurnStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnStream")
            .field("bytes", &self.received)
            .finish_non_exhaustive()
    }
}
