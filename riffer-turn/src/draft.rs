//! A turn while it is being read, and the rules that hold for it under every API.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use riffer_runtime::Options;
use riffer_runtime::stream::{Event, Preview};
use serde_json::Value;

use crate::call::{CallKind, ToolCall, is_empty_arguments};
use crate::event::TurnEvent;
use crate::failure::Failure;
use crate::json::{ARGUMENT_KEYS, Json};
use crate::members::Members;
use crate::repeats::fingerprint;
use crate::stop::Stop;

const MAX_CALLS: usize = 4096;

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) text: String,
    pub(crate) reasoning: String,
    pub(crate) calls: Vec<ToolCall>,
    /// Items that the client answers by itself.
    pub(crate) other_calls: Vec<Value>,
    pub(crate) members: Members,
    pub(crate) usage: Members,
    /// The id under which the answer began. Groq gives each chunk another.
    pub(crate) first_id: Option<String>,
    /// `None` until the terminal event.
    stop: Option<Stop>,
    pub(crate) stop_reason: Option<String>,
    pub(crate) failure: Option<Failure>,
    /// Whether the stream ended inside an event.
    pub(crate) is_cut: bool,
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
    /// Whether a piece of its arguments came without a label.
    has_unlabelled_piece: bool,
    /// A hash of the event that opened it, and its place among that event's calls.
    origin: Option<(u64, usize)>,
    /// The index under which the stream opened it.
    index: Option<i64>,
    /// Whether the event that closes it is still to come.
    is_open: bool,
    is_dropped: bool,
}

/// What two calls share that may be one, sent twice.
#[derive(PartialEq, Eq, Hash)]
enum Twin {
    Id(String),
    Origin((u64, usize)),
    /// With the place in its event: two calls of one event are no repeat.
    Index(i64, usize),
}

/// Adds to a draft, and tells the stream's caller.
pub(crate) struct Writer<'a> {
    pub(crate) draft: &'a mut Draft,
    on: &'a mut dyn FnMut(TurnEvent<'_>),
}

impl Draft {
    pub(crate) fn new(preview_options: Option<Options>) -> Self {
        Self {
            preview_options,
            ..Self::default()
        }
    }

    pub(crate) fn writer<'a>(&'a mut self, on: &'a mut dyn FnMut(TurnEvent<'_>)) -> Writer<'a> {
        Writer { draft: self, on }
    }

    pub(crate) fn fail_as_stray(&mut self) {
        self.fail("a delta belongs to no block");
    }

    /// Keeps what a response, or a part of one, says beside its content.
    pub(crate) fn add_members(&mut self, response: Json<'_>) {
        for (key, value) in response.members() {
            match key {
                "choices" | "output" | "content" | "candidates" | "message" | "delta" | "type" => {
                    continue;
                }
                "usage" | "usageMetadata" => self.add_usage(value),
                "id" | "responseId" if self.first_id.is_none() => {
                    self.first_id = value.as_str().filter(|id| !id.is_empty()).map(Into::into)
                }
                _ => {}
            }
            self.members.set(key, value);
        }
    }

    /// Later counts replace earlier ones, key by key: Anthropic gives the input's at the start and the rest at the end.
    pub(crate) fn add_usage(&mut self, usage: Json<'_>) {
        for (key, count) in usage.members() {
            self.usage.set(key, count);
        }
    }

    /// An event says that the answer starts. Under a new id, that contradicts whatever came before.
    pub(crate) fn begin(&mut self, id: Option<&str>) {
        if self.text.is_empty() && self.reasoning.is_empty() && self.calls.is_empty() {
            self.first_id = id.map(Into::into);
        } else if id.is_some() && self.first_id.is_some() && id != self.first_id.as_deref() {
            self.fail_as_restarted();
        }
    }

    /// A proxy that tries again may splice a second answer onto the start of the first.
    pub(crate) fn fail_as_restarted(&mut self) {
        self.fail("a second message starts inside the stream");
    }

    pub(crate) fn preview(&self, call: usize) -> Option<&Preview> {
        self.progress.get(call)?.preview.as_ref()
    }

    pub(crate) fn is_streamed(&self) -> bool {
        self.preview_options.is_some()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.stop == Some(Stop::Finished)
    }

    pub(crate) fn stop(&self) -> Stop {
        self.stop.unwrap_or(Stop::Interrupted)
    }

    /// The call, unless it is a repeat or was withdrawn.
    pub(crate) fn kept_call(&self, call: usize) -> Option<&ToolCall> {
        (!self.progress[call].is_dropped).then(|| &self.calls[call])
    }

    pub(crate) fn drop_call(&mut self, call: usize) {
        self.progress[call].is_dropped = true;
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
    pub(crate) fn look_for_arguments(&mut self, call: usize, holder: Json<'_>) {
        if self.calls[call].arguments.is_empty() {
            self.progress[call].expects_arguments |= holder
                .members()
                .any(|(key, value)| ARGUMENT_KEYS.contains(&key) && has_arguments(value));
        }
    }

    pub(crate) fn set_index(&mut self, call: usize, index: Option<i64>) {
        self.progress[call].index = index;
    }

    /// A call that is never closed may have lost its arguments.
    pub(crate) fn set_open(&mut self, call: usize, is_open: bool) {
        self.progress[call].is_open = is_open;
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

    /// Ends the turn as its reason says. Without one, it did not finish.
    pub(crate) fn end_for(&mut self, reason: Option<&str>) {
        self.end(reason.map_or(Stop::Interrupted, Stop::of), reason);
    }

    /// An error's message says more than a reason such as `error` in the same event, so it replaces that.
    pub(crate) fn report(&mut self, failure: Option<Failure>) {
        if let Some(failure) = failure {
            self.stop = Some(Stop::Failed);
            self.stop_reason = Some(failure.message().into());
            self.failure = Some(failure);
        }
    }

    /// The response cannot be read.
    pub(crate) fn fail(&mut self, message: impl Into<String>) {
        self.report(Some(Failure::unreadable(message.into())));
    }

    /// A turn that goes on after it has finished needs another terminal event.
    pub(crate) fn reopen(&mut self) {
        if self.is_finished() {
            self.stop = None;
            self.stop_reason = None;
        }
    }

    /// The number under `key`, which is only a key, and may be negative. Anything else there fails the turn.
    pub(crate) fn index(&mut self, object: Json<'_>, key: &str) -> Option<i64> {
        let written = object.get(key);
        let index = written.as_str().unwrap_or(written.raw).parse().ok();
        if index.is_none() && !written.is_null() {
            self.fail(format!("an event's `{key}` is no integer"));
        }
        index
    }

    /// A piece of arguments names no call, and went to this one. If another is still open too, both are cut.
    pub(crate) fn took_unlabelled_piece(&mut self, call: usize) {
        if std::mem::replace(&mut self.progress[call].has_unlabelled_piece, true) {
            return;
        }
        for other in 0..self.calls.len() {
            if other != call && !self.is_complete(other) {
                self.calls[other].is_readable = false;
                self.calls[call].is_readable = false;
            }
        }
    }

    /// Notes that this event opened the calls from `first` on, unless their reader has named a part of it.
    pub(crate) fn set_origin(&mut self, first: usize, event: &str) {
        if first < self.calls.len() {
            let mut hasher = DefaultHasher::new();
            event.hash(&mut hasher);
            for (place, progress) in self.progress[first..].iter_mut().enumerate() {
                progress.origin.get_or_insert((hasher.finish(), place));
            }
        }
    }

    /// Decides, once all has come, which calls count and under which ids.
    pub(crate) fn settle(&mut self, needs_ids: bool) {
        if self.is_cut {
            self.reopen();
        }
        self.drop_repeats();
        // The replay can use their memory.
        for progress in &mut self.progress {
            progress.preview = None;
        }
        let may_be_cut = self.is_streamed() && self.stop_reason.is_none();
        let mut ids = HashSet::new();
        let calls = self.calls.iter_mut().zip(&self.progress);
        for (call, progress) in calls.filter(|(_, progress)| !progress.is_dropped) {
            let may_lack_arguments = may_be_cut || progress.expects_arguments || progress.is_open;
            call.is_readable &= !(call.is_blank() && may_lack_arguments);
            // Providers refuse a history in which two calls of a turn have one id.
            let lacks_id = match &call.id {
                Some(id) => !ids.insert(id.clone()),
                None => needs_ids && call.kind != CallKind::Legacy,
            };
            if lacks_id {
                call.id = Some(call.key.clone());
            }
        }
    }

    /// A call runs once. A repeat has the id, name and arguments of another call, or only announces it.
    ///
    /// A call that comes again without an id, or under a new id at the same index, may be meant twice. So it stays,
    /// and is not read.
    fn drop_repeats(&mut self) {
        let mut twins: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (call, progress)) in self.calls.iter().zip(&self.progress).enumerate() {
            let label = call
                .id
                .clone()
                .map(Twin::Id)
                .or(progress.origin.map(Twin::Origin));
            let position = progress.index.zip(progress.origin);
            let position = position.map(|(index, (_, place))| Twin::Index(index, place));
            for key in label
                .into_iter()
                .chain(position)
                .filter(|_| !progress.is_dropped)
            {
                twins
                    .entry((key, call.name.clone()))
                    .or_default()
                    .push(index);
            }
        }
        for ((key, _), twins) in twins.into_iter().filter(|(_, twins)| twins.len() > 1) {
            let has_id = matches!(key, Twin::Id(_));
            let is_empty = |call: &ToolCall| is_empty_arguments(&call.arguments);
            let have_arguments = twins.iter().any(|index| !is_empty(&self.calls[*index]));
            let mut seen = HashSet::new();
            for index in twins {
                let call = &mut self.calls[index];
                let is_announcement = has_id && have_arguments && is_empty(call);
                let is_repeat = !seen.insert(fingerprint(&call.arguments));
                call.is_readable &= !is_repeat && !is_announcement;
                self.progress[index].is_dropped |=
                    (has_id && is_repeat) || (is_announcement && call.is_blank());
            }
        }
    }

    pub(crate) fn take_calls(&mut self) -> Vec<ToolCall> {
        let calls = self.calls.drain(..).zip(self.progress.drain(..));
        let kept = calls.filter(|(_, progress)| !progress.is_dropped);
        kept.map(|(call, _)| call).collect()
    }
}

fn has_arguments(value: Json<'_>) -> bool {
    !value.is_empty_object() && !is_empty_arguments(value.as_str().unwrap_or(value.raw))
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

    /// Gives the new call's index, unless there are too many. The name may be empty, and come later.
    pub(crate) fn call(&mut self, id: Option<&str>, name: &str) -> Option<usize> {
        let index = self.draft.calls.len();
        if index == MAX_CALLS {
            self.draft
                .fail(format!("the turn has more than {MAX_CALLS} calls"));
            return None;
        }
        self.draft.reopen();
        self.draft.calls.push(ToolCall {
            id: id.map(Into::into),
            ..ToolCall::new()
        });
        self.draft.progress.push(Progress::default());
        self.name(index, name);
        Some(index)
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
    pub(crate) fn decode_arguments<'j>(&mut self, arguments: Json<'j>) -> &'j str {
        let Some(text) = arguments.as_str() else {
            return if arguments.is_null() {
                ""
            } else {
                arguments.raw
            };
        };
        // Half a surrogate pair has been replaced.
        if !text.is_ascii()
            && text.contains('\u{fffd}')
            && serde_json::from_str::<String>(arguments.raw).is_err()
        {
            self.draft.fail("a call's arguments are not valid Unicode");
        }
        text
    }
}
