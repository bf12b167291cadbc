//! What every provider's turn has in common, while it is being read.

use riffer_runtime::Options;
use riffer_runtime::stream::{Event, Preview};
use serde_json::{Map, Value};

use crate::api::{Api, Reader};
use crate::call::{ToolCall, is_empty_arguments};
use crate::json::{Json, Object};
use crate::stop::Stop;
use crate::stream::TurnEvent;
use crate::turn::Turn;

/// How far a stream's `index` may run ahead of what it has opened. Real ones skip one or two.
const MAX_INDEX_GAP: usize = 4096;

pub(crate) struct Draft {
    pub(crate) text: String,
    pub(crate) reasoning: String,
    pub(crate) calls: Vec<ToolCall>,
    id: Option<String>,
    /// As JSON text, because some streams repeat it in every event.
    first_usage: String,
    last_usage: String,
    /// `None` until the terminal event.
    stop: Option<Stop>,
    stop_reason: Option<String>,
    /// One for each call.
    progress: Vec<Progress>,
    /// `None` for a whole response, which nobody watches.
    preview_options: Option<Options>,
}

#[derive(Default)]
struct Progress {
    /// From when the call has a name.
    preview: Option<Preview>,
    /// Whether the arguments are one whole value.
    is_complete: bool,
    /// Whether the call came with what looks like arguments, under whichever key.
    expects_arguments: bool,
}

/// Adds to a draft, and tells the stream's caller.
pub(crate) struct Writer<'a> {
    pub(crate) draft: &'a mut Draft,
    on: &'a mut dyn FnMut(TurnEvent<'_>),
}

impl Draft {
    pub(crate) fn new(preview_options: Option<Options>) -> Self {
        Self {
            text: String::new(),
            reasoning: String::new(),
            calls: Vec::new(),
            id: None,
            first_usage: String::new(),
            last_usage: String::new(),
            stop: None,
            stop_reason: None,
            progress: Vec::new(),
            preview_options,
        }
    }

    pub(crate) fn writer<'a>(&'a mut self, on: &'a mut dyn FnMut(TurnEvent<'_>)) -> Writer<'a> {
        Writer { draft: self, on }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    pub(crate) fn set_id(&mut self, object: &Object<'_>, key: &str) {
        if let Some(id) = object.string(key).filter(|id| self.id() != Some(id)) {
            self.id = Some(id.into());
        }
    }

    pub(crate) fn set_usage(&mut self, json: &str) {
        let usage = if self.first_usage.is_empty() {
            &mut self.first_usage
        } else {
            &mut self.last_usage
        };
        json.clone_into(usage);
    }

    pub(crate) fn set_usage_from(&mut self, object: &Object<'_>, key: &str) {
        if let Some(usage) = object.get(key).filter(|usage| usage.object().is_some()) {
            self.set_usage(usage.raw());
        }
    }

    /// Later counts replace earlier ones, key by key: Anthropic gives the input's at the start and the rest at the end.
    fn usage(&self) -> Option<Value> {
        let mut usage: Map<String, Value> = serde_json::from_str(&self.first_usage).ok()?;
        let last: Map<String, Value> = serde_json::from_str(&self.last_usage).unwrap_or_default();
        for (key, count) in last {
            if !count.is_null() || !usage.contains_key(&key) {
                usage.insert(key, count);
            }
        }
        Some(usage.into())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.stop == Some(Stop::Finished)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.stop == Some(Stop::Paused)
    }

    /// The calls so far are void, and the next has the index 0.
    pub(crate) fn withdraw_calls(&mut self) {
        self.calls.clear();
        self.progress.clear();
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.stop == Some(Stop::Failed)
    }

    /// A server that puts arguments under another API's key must not make the call one without any.
    pub(crate) fn look_for_arguments(&mut self, call: usize, holder: &Object<'_>) {
        if self.calls[call].arguments.is_empty() {
            self.progress[call].expects_arguments |= holder.members().any(|(key, value)| {
                matches!(key, "arguments" | "args" | "input" | "parameters") && has_arguments(value)
            });
        }
    }

    pub(crate) fn is_complete(&self, call: usize) -> bool {
        self.progress[call].is_complete
    }

    /// Bad news stands: a later `stop` does not undo a `length`, and nothing undoes a failure.
    pub(crate) fn end(&mut self, stop: Stop, reason: Option<&str>) {
        let replaces = match self.stop {
            None | Some(Stop::Finished) => true,
            Some(Stop::Failed) => false,
            Some(_) => stop == Stop::Failed,
        };
        if replaces {
            self.stop = Some(stop);
            self.stop_reason = reason.map(Into::into).or(self.stop_reason.take());
        }
    }

    /// An error's message says more than a reason such as `error` in the same event, so it replaces that.
    pub(crate) fn fail(&mut self, message: impl Into<String>) {
        self.stop = Some(Stop::Failed);
        self.stop_reason = Some(message.into());
    }

    /// A turn that goes on after it has finished needs another terminal event.
    pub(crate) fn reopen(&mut self) {
        if self.is_finished() {
            self.stop = None;
            self.stop_reason = None;
        }
    }

    /// The number under `key`, if there is one. Anything else there fails the turn.
    pub(crate) fn index(&mut self, object: &Object<'_>, key: &str, opened: usize) -> Option<usize> {
        let index = object
            .get(key)?
            .raw()
            .parse()
            .ok()
            .filter(|index| *index <= opened + MAX_INDEX_GAP);
        if index.is_none() {
            self.fail(format!("an event's `{key}` is out of range"));
        }
        index
    }

    pub(crate) fn finish(mut self, api: Api, reader: Box<dyn Reader>) -> Turn {
        for (call, progress) in self.calls.iter_mut().zip(self.progress.drain(..)) {
            call.is_readable &= !(progress.expects_arguments && call.is_blank());
        }
        let replay = reader.replay(&mut self);
        let stop = self.stop.unwrap_or(Stop::Interrupted);
        for call in &mut self.calls {
            call.is_readable &= stop == Stop::Finished;
        }
        Turn {
            api,
            usage: self.usage(),
            id: self.id,
            stop,
            stop_reason: self.stop_reason,
            text: self.text,
            reasoning: self.reasoning,
            calls: self.calls,
            replay,
        }
        .without_reasoning_in_text()
    }
}

fn has_arguments(value: Json<'_>) -> bool {
    match value.object() {
        Some(object) => object.members().next().is_some(),
        None => !is_empty_arguments(value.string().unwrap_or(value.raw())),
    }
}

impl Writer<'_> {
    pub(crate) fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.draft.reopen();
            self.draft.text.push_str(text);
            (self.on)(TurnEvent::Text(text));
        }
    }

    pub(crate) fn reasoning(&mut self, text: &str) {
        if !text.is_empty() {
            self.draft.reasoning.push_str(text);
            (self.on)(TurnEvent::Reasoning(text));
        }
    }

    /// Gives the new call's index. The name may be empty, and come later.
    pub(crate) fn call(&mut self, id: Option<&str>, name: &str) -> usize {
        let index = self.draft.calls.len();
        self.draft.reopen();
        self.draft.calls.push(ToolCall {
            id: id.map(Into::into),
            ..ToolCall::new()
        });
        self.draft.progress.push(Progress::default());
        self.name(index, name);
        index
    }

    /// Adds to a call's name. Its first piece announces the call, with any arguments that came before.
    pub(crate) fn name(&mut self, index: usize, piece: &str) {
        let call = &mut self.draft.calls[index];
        let is_first = call.name.is_empty() && !piece.is_empty();
        call.name.push_str(piece);
        if let Some(options) = self.draft.preview_options.as_ref().filter(|_| is_first) {
            (self.on)(TurnEvent::Call {
                index,
                id: call.id.as_deref(),
                name: &call.name,
            });
            self.draft.progress[index].preview = Some(Preview::new(options));
            let early = std::mem::take(&mut call.arguments);
            self.arguments(index, &early);
        }
    }

    pub(crate) fn arguments(&mut self, index: usize, piece: &str) {
        if piece.is_empty() {
            return;
        }
        self.draft.reopen();
        self.draft.calls[index].arguments.push_str(piece);
        let progress = &mut self.draft.progress[index];
        let Some(preview) = &mut progress.preview else {
            return;
        };
        preview.push(piece, |event| {
            if let Event::Done { path, .. } = event {
                progress.is_complete = path.segments().next().is_none();
            }
            (self.on)(TurnEvent::Arguments { index, event });
        });
    }

    /// The text of arguments that should be in a string. Some servers send the object itself.
    pub(crate) fn decode_arguments<'j>(&mut self, arguments: Option<Json<'j>>) -> &'j str {
        if arguments.is_some_and(Json::is_lossy) {
            self.draft.fail("a call's arguments are not valid Unicode");
        }
        arguments.map_or("", |json| json.string().unwrap_or(json.raw()))
    }
}
