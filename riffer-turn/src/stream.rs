//! A turn while it streams.

use std::fmt;

use riffer_runtime::{Options, Provider, stream};

use crate::api::{self, Api, Reader};
use crate::draft::Draft;
use crate::frames::{self, Frame, Frames, Outcome};
use crate::json::{Document, Json, Object, Tables};
use crate::turn::Turn;

/// Something to show while a turn streams. The turn may still be cut off or refused, so nothing may run on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TurnEvent<'a> {
    /// More of the answer.
    Text(&'a str),
    /// More of the reasoning.
    Reasoning(&'a str),
    /// A call has begun. If Anthropic falls back to another model, the calls so far are void and `index` starts again.
    #[non_exhaustive]
    Call {
        /// Its place in [`Turn::calls`], unless a Chat server sends a call twice: the repeat is not among those.
        index: usize,
        /// The provider's id for it.
        id: Option<&'a str>,
        /// The tool's name.
        name: &'a str,
    },
    /// More of a call's arguments. Those of several calls may be interleaved.
    #[non_exhaustive]
    Arguments {
        /// The call's place in [`Turn::calls`].
        index: usize,
        /// What the call's [`Preview`](stream::Preview) has seen.
        event: stream::Event<'a>,
    },
}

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
    tables: Tables,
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
            tables: Tables::default(),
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
            self.frames.push(within, &mut |frame| {
                self.events.read(frame, &mut self.tables, &mut on)
            });
            self.count(bytes.len());
        }
    }

    /// Adds one event that an SDK has already framed: its JSON, or `[DONE]`.
    pub fn push_event(&mut self, json: &str, mut on: impl FnMut(TurnEvent<'_>)) {
        self.count(json.len());
        if !self.events.draft.has_failed() {
            frames::whole_event(json.trim(), &mut |frame| {
                self.events.read(frame, &mut self.tables, &mut on)
            });
        }
    }

    /// Ends the stream. Call it after a read error too: without its terminal event, the turn is interrupted.
    pub fn finish(mut self) -> Turn {
        let mut events = self.events;
        if !events.draft.has_failed() {
            self.frames
                .finish(&mut |frame| events.read(frame, &mut self.tables, &mut |_| {}));
        }
        if events.has_unknown_event && !events.has_own_event && !events.draft.has_failed() {
            events.draft.fail(events.api.mismatch(&Object::default()));
        }
        events.draft.finish(events.api, events.reader)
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
    fn read(
        &mut self,
        frame: Frame<'_>,
        tables: &mut Tables,
        on: &mut dyn FnMut(TurnEvent<'_>),
    ) -> Outcome {
        match frame {
            Frame::Event("[DONE]") => self.reader.done(&mut self.draft),
            Frame::Event(json) => match Document::parse(json, tables) {
                Ok(document) => self.json(document.root(), on),
                Err(error) if error.is_eof() => return Outcome::Incomplete,
                Err(error) => self.draft.fail(format!("an event is not JSON: {error}")),
            },
            Frame::Error(data) => self.draft.fail(api::framed_error_message(data)),
            Frame::Unknown => self.has_unknown_event = true,
            Frame::Broken(message) => self.draft.fail(message),
            Frame::Cut => self.reader.cut(&mut self.draft),
        }
        if self.draft.has_failed() {
            Outcome::Stop
        } else {
            Outcome::Taken
        }
    }

    fn event(&mut self, event: &Object<'_>, on: &mut dyn FnMut(TurnEvent<'_>)) {
        let error = api::error_message(event);
        self.has_own_event = self.has_own_event || self.api.is_event(event);
        if self.has_own_event {
            self.reader.event(event, &mut self.draft.writer(on));
        } else if Api::recognize(event).is_some() {
            self.draft.fail(self.api.mismatch(event));
        } else if event.text("type") != "ping" {
            self.has_unknown_event = true;
        }
        if let Some(message) = error {
            self.draft.fail(message);
        }
    }

    fn json(&mut self, json: Json<'_>, on: &mut dyn FnMut(TurnEvent<'_>)) {
        if let Some(event) = json.object() {
            return self.event(&event, on);
        }
        // Without `alt=sse`, Gemini sends its chunks, or its error, in an array.
        self.has_unknown_event = true;
        for event in json.items().filter_map(Json::object) {
            if !self.draft.has_failed() {
                self.event(&event, on);
            }
        }
    }
}

impl fmt::Debug for TurnStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnStream")
            .field("bytes", &self.received)
            .finish_non_exhaustive()
    }
}
