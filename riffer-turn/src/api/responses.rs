//! OpenAI's Responses API. A stream's deltas are only previews: each item's final form replaces them.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::errors;
use super::kind::Api;
use super::merge::{has_text, text};
use super::reader::Reader;
use crate::call::{CallKind, is_empty_arguments, whole_name};
use crate::draft::{Draft, Writer};
use crate::json::Object;
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Responses {
    items: Vec<Item>,
    /// The place in `items` for each `output_index`. Item ids will not do: Copilot changes them between events.
    by_index: BTreeMap<i64, usize>,
    /// The place for each `call_id`, and each item's id, for servers that give no index.
    by_id: HashMap<String, usize>,
    /// The places of the messages.
    messages: Vec<usize>,
    done_items: usize,
    refusal: Option<String>,
}

#[derive(Default)]
struct Item {
    index: i64,
    kind: String,
    members: Map<String, Value>,
    /// For a call that the client answers, its index among the calls.
    call: Option<usize>,
    text: String,
    reasoning: String,
    is_done: bool,
}

const CUSTOM_CALL: &str = "custom_tool_call";

/// What the client answers by other means than a function's output, unless the server has done so.
const OTHER_CALLS: [&str; 6] = [
    "computer_call",
    "local_shell_call",
    "shell_call",
    "apply_patch_call",
    "tool_search_call",
    "mcp_approval_request",
];

fn is_call(kind: &str) -> bool {
    kind == "function_call" || kind == CUSTOM_CALL
}

pub(super) fn is_response(body: &Object<'_>) -> bool {
    body.get("output")
        .is_some_and(|output| output.raw().starts_with('['))
        || body.text("object") == "response"
}

pub(super) fn is_event(event: &Object<'_>) -> bool {
    event.text("type").starts_with("response.")
}

impl Reader for Responses {
    fn response(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        for (item, index) in response.objects("output").zip(0..) {
            let place = self.open(Some(index), &item, out);
            self.complete(place, &item, out);
            if out.draft.has_failed() {
                break;
            }
        }
        self.end(response, response.text("status"), out.draft);
    }

    fn event(&mut self, event: &Object<'_>, out: &mut Writer<'_>) {
        let kind = event.text("type");
        let index = out.draft.index(event, "output_index");
        match kind.strip_prefix("response.").unwrap_or_default() {
            "output_text.delta" => {
                let piece = event.text("delta");
                self.streamed_item(index, event, "message")
                    .text
                    .push_str(piece);
                out.text(piece);
            }
            "reasoning_text.delta" | "reasoning_summary_text.delta" => {
                let piece = event.text("delta");
                self.streamed_item(index, event, "reasoning")
                    .reasoning
                    .push_str(piece);
                out.reasoning(piece);
            }
            "function_call_arguments.delta" | "custom_tool_call_input.delta" => {
                if let Some(call) = self.streamed_call(index, event) {
                    let piece = out.decode_arguments(event.get("delta"));
                    out.arguments(call, piece);
                }
            }
            "function_call_arguments.done" | "custom_tool_call_input.done" => {
                if let Some(call) = self.streamed_call(index, event) {
                    set_arguments(call, event, out);
                }
            }
            "output_item.added" => {
                self.announce(index, &event.object("item").unwrap_or_default(), out)
            }
            "output_item.done" => {
                let item = event.object("item").unwrap_or_default();
                let place = self.find_or_open(index, &item, out);
                self.complete(place, &item, out);
            }
            "created" if !self.items.is_empty() => out.draft.fail_as_restarted(),
            "created" | "queued" | "in_progress" => out
                .draft
                .add_members(&event.object("response").unwrap_or_default()),
            terminal @ ("completed" | "incomplete" | "failed" | "cancelled") => {
                let response = event.object("response").unwrap_or_default();
                self.fill_gaps(&response, out);
                let status = response
                    .string("status")
                    .filter(|_| terminal == "completed");
                self.end(&response, status.unwrap_or(terminal), out.draft);
            }
            _ => {}
        }
    }

    fn finish(&mut self, out: &mut Writer<'_>) {
        self.items.sort_by_key(|item| item.index);
        let has_phase = |item: &Item, phase| text(&item.members, "phase") == phase;
        let final_answer = self
            .items
            .iter()
            .rposition(|item| has_phase(item, "final_answer"));
        let draft = &mut *out.draft;
        draft.text.clear();
        draft.reasoning.clear();
        for (place, item) in self.items.iter().enumerate() {
            if !(has_phase(item, "commentary") && Some(place) < final_answer) {
                draft.text.push_str(&item.text);
            }
            draft.reasoning.push_str(&item.reasoning);
            if let Some(call) = item.call.map(|call| &mut draft.calls[call]) {
                // Blank arguments mean `{}` only if the item was done.
                let is_done = item.is_done && text(&item.members, "status") != "in_progress";
                call.is_readable &= is_done || !call.arguments.is_empty();
                if let Some(caller) = item.members.get("caller").filter(|it| !it.is_null()) {
                    call.repeated.insert("caller".into(), caller.clone());
                }
            }
        }
        self.find_other_calls(draft);
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        // OpenAI refuses reasoning without the item that followed it. OpenRouter puts a call's reasoning after it.
        let mut is_followed = draft.is_finished() && !draft.calls.is_empty();
        let mut replayed = Vec::new();
        let is_kept = |item: &Item| item.call.is_none_or(|call| draft.kept_call(call).is_some());
        for item in self.items.into_iter().rev().filter(is_kept) {
            if item.kind != "reasoning" {
                let value = item.replay(draft);
                is_followed = value.is_some();
                replayed.extend(value);
            } else if is_followed {
                replayed.extend(item.replay(draft));
            }
        }
        replayed.reverse();
        replayed
    }
}

impl Responses {
    /// One that is not handed over leaves the replay too, since it would get no output.
    fn find_other_calls(&mut self, draft: &mut Draft) {
        let outputs = self
            .items
            .iter()
            .filter(|item| item.kind.ends_with("_output"));
        let answered: HashSet<_> = outputs.map(Item::call_id).collect();
        let mut seen = HashSet::new();
        for item in &mut self.items {
            let is_servers =
                answered.contains(&item.call_id()) || text(&item.members, "execution") == "server";
            if OTHER_CALLS.contains(&item.kind.as_str()) && !is_servers {
                item.is_done &= draft.is_finished()
                    && !draft.is_cut
                    && text(&item.members, "status") != "incomplete"
                    && seen.insert(item.call_id());
                draft
                    .other_calls
                    .extend(item.is_done.then(|| item.members.clone().into()));
            }
        }
    }

    /// Opens an item, unless the event is a repeat.
    fn announce(&mut self, index: Option<i64>, item: &Object<'_>, out: &mut Writer<'_>) {
        let known = index.and_then(|index| self.by_index.get(&index));
        if known.is_none_or(|place| self.items[*place].members != item.to_map()) {
            self.open(index, item, out);
        }
    }

    fn open(&mut self, index: Option<i64>, item: &Object<'_>, out: &mut Writer<'_>) -> usize {
        let kind = item.text("type");
        let call_id = item.string("call_id");
        let name = whole_name(item.string("namespace"), item.text("name"));
        let call = is_call(kind).then(|| out.call(call_id, &name)).flatten();
        if let Some(call) = call.filter(|_| kind == CUSTOM_CALL) {
            out.draft.calls[call].kind = CallKind::Custom;
        }
        for id in [item.string("id"), call_id.filter(|_| call.is_some())]
            .into_iter()
            .flatten()
        {
            self.by_id.insert(id.into(), self.items.len());
        }
        self.push(
            index,
            Item {
                kind: kind.into(),
                members: item.to_map(),
                call,
                ..Item::default()
            },
        )
    }

    fn push(&mut self, index: Option<i64>, item: Item) -> usize {
        let place = self.items.len();
        let index = index.unwrap_or(place as i64);
        if item.kind == "message" {
            self.messages.push(place);
        }
        self.by_index.insert(index, place);
        self.items.push(Item { index, ..item });
        place
    }

    fn find<'a>(
        &self,
        index: Option<i64>,
        id: impl FnOnce() -> Option<&'a str>,
        kind: &str,
    ) -> Option<usize> {
        let is_of_kind = |place: &usize| self.items[*place].kind == kind;
        let by_index = index
            .and_then(|index| self.by_index.get(&index))
            .copied()
            .filter(is_of_kind);
        let by_id = || self.by_id.get(id()?).copied().filter(is_of_kind);
        let latest = || {
            self.items
                .len()
                .checked_sub(1)
                .filter(|&last| index.is_none() && !self.items[last].is_done)
        };
        by_index
            .or_else(by_id)
            .or_else(|| latest().filter(is_of_kind))
    }

    /// The item that a delta belongs to. Some servers do not announce it.
    fn streamed_item(&mut self, index: Option<i64>, event: &Object<'_>, kind: &str) -> &mut Item {
        let place = self.find(index, || event.string("item_id"), kind);
        let place = place.unwrap_or_else(|| {
            self.push(
                index,
                Item {
                    kind: kind.into(),
                    ..Item::default()
                },
            )
        });
        &mut self.items[place]
    }

    fn streamed_call(&self, index: Option<i64>, event: &Object<'_>) -> Option<usize> {
        let kind = if event.text("type").contains(CUSTOM_CALL) {
            CUSTOM_CALL
        } else {
            "function_call"
        };
        let item = &self.items[self.find(index, || event.string("item_id"), kind)?];
        item.call.filter(|_| !item.is_done)
    }

    /// The terminal event's copy of the output may be empty, or encrypted anew, so it only fills gaps.
    fn fill_gaps(&mut self, response: &Object<'_>, out: &mut Writer<'_>) {
        let has_more = response.objects("output").count() > self.done_items;
        // An item that was not streamed shifts the indexes, and ids may change, so messages are matched by their order.
        let is_message = |item: &Object<'_>| item.text("type") == "message";
        let count = response.objects("output").filter(is_message).count();
        let streamed = if count == self.messages.len() {
            self.messages.clone()
        } else {
            Vec::new()
        };
        let mut messages = streamed.into_iter();
        for (item, index) in response.objects("output").zip(0..) {
            if out.draft.has_failed() {
                break;
            }
            if has_more {
                let streamed = is_message(&item).then(|| messages.next()).flatten();
                let place = streamed.unwrap_or_else(|| self.find_or_open(Some(index), &item, out));
                self.complete(place, &item, out);
                self.items[place].index = index;
            }
            let place = item.string("call_id").and_then(|id| self.by_id.get(id));
            if let Some(call) = place.and_then(|place| self.items[*place].call)
                && out.draft.calls[call].arguments.is_empty()
            {
                set_arguments(call, &item, out);
            }
            // Azure may send the encrypted reasoning only here.
            if let Some(encrypted) = item.string("encrypted_content")
                && let Some(place) = self.find(Some(index), || item.string("id"), item.text("type"))
                && !has_text(&self.items[place].members, "encrypted_content")
            {
                self.items[place]
                    .members
                    .insert("encrypted_content".into(), encrypted.into());
            }
        }
    }

    /// The place of the item of which this is the final form.
    fn find_or_open(
        &mut self,
        index: Option<i64>,
        item: &Object<'_>,
        out: &mut Writer<'_>,
    ) -> usize {
        let kind = item.text("type");
        let call_id = item.string("call_id").filter(|_| is_call(kind));
        let is_same_call = |place: &usize| {
            let known = self.items[*place]
                .call
                .and_then(|call| out.draft.calls[call].id());
            known.zip(call_id).is_none_or(|(known, id)| known == id) || !self.items[*place].is_done
        };
        let place = self
            .find(index, || item.string("id"), kind)
            .filter(is_same_call);
        let place = place.or_else(|| {
            call_id
                .and_then(|id| self.find(None, || Some(id), kind))
                .filter(is_same_call)
        });
        place.unwrap_or_else(|| self.open(index, item, out))
    }

    /// Takes an item's final form, unless it already has one.
    fn complete(&mut self, place: usize, last: &Object<'_>, out: &mut Writer<'_>) {
        let item = &mut self.items[place];
        if item.is_done {
            return;
        }
        let announced = std::mem::replace(&mut item.members, last.to_map());
        for key in ["name", "namespace", "phase"] {
            if has_text(&announced, key) && !has_text(&item.members, key) {
                item.members.insert(key.into(), announced[key].clone());
            }
        }
        item.is_done = true;
        self.done_items += 1;
        let joined = |key| {
            last.objects(key)
                .map(|part| part.text("text"))
                .collect::<String>()
        };
        if let Some(index) = item.call {
            let call = &mut out.draft.calls[index];
            call.id = last.string("call_id").map(Into::into).or(call.id.take());
            call.is_readable = last.text("status") != "incomplete";
            let namespace = Some(text(&item.members, "namespace")).filter(|it| !it.is_empty());
            let name = whole_name(namespace, text(&item.members, "name"));
            if call.name.is_empty() {
                out.name(index, &name);
            } else {
                call.name = name;
            }
            set_arguments(index, last, out);
        } else if item.kind == "message" {
            let parts = last
                .objects("content")
                .filter(|part| part.text("type") != "reasoning_text");
            let text: String = parts.map(|part| part.text("text")).collect();
            out.text(text.strip_prefix(&item.text).unwrap_or_default());
            item.text = text;
            let refusal = last
                .objects("content")
                .find(|part| part.text("type") == "refusal");
            self.refusal = refusal
                .map(|part| part.text("refusal").into())
                .or(self.refusal.take());
        } else if item.kind == "reasoning" {
            let reasoning = Some(joined("content"))
                .filter(|text| !text.is_empty())
                .unwrap_or_else(|| joined("summary"));
            if !reasoning.is_empty() {
                out.reasoning(reasoning.strip_prefix(&item.reasoning).unwrap_or_default());
                item.reasoning = reasoning;
            }
        }
    }

    fn end(&self, response: &Object<'_>, status: &str, draft: &mut Draft) {
        draft.add_members(response);
        let detail = response
            .object("incomplete_details")
            .and_then(|details| details.string("reason"));
        let reason = detail.unwrap_or(status);
        match (reason, &self.refusal) {
            _ if status == "failed" => draft.end(Stop::Failed, Some(reason)),
            ("content_filter", _) => draft.end(Stop::Refused, Some(reason)),
            (_, Some(refusal)) => draft.end(Stop::Refused, Some(refusal)),
            ("completed", None) => draft.end(Stop::Finished, Some(reason)),
            _ => draft.end(
                Stop::Interrupted,
                Some(reason).filter(|reason| !reason.is_empty()),
            ),
        }
        if let Some(failure) = errors::find(response) {
            draft.report(failure);
        }
    }
}

/// Takes a call's final arguments. The preview gets what it lacks, if its deltas were right so far.
fn set_arguments(call: usize, holder: &Object<'_>, out: &mut Writer<'_>) {
    let is_custom = out.draft.calls[call].kind == CallKind::Custom;
    let whole = out.decode_arguments(holder.get(if is_custom { "input" } else { "arguments" }));
    match whole.strip_prefix(&out.draft.calls[call].arguments) {
        Some(rest) => out.arguments(call, rest),
        // Arguments that were streamed are never given up for none.
        None if is_empty_arguments(whole) => {}
        None => out.draft.calls[call].arguments = whole.into(),
    }
    out.draft.look_for_arguments(call, holder);
}

impl Item {
    /// A request for approval has only an `id`.
    fn call_id(&self) -> Option<Value> {
        self.members
            .get("call_id")
            .or(self.members.get("id"))
            .cloned()
    }

    fn replay(mut self, draft: &Draft) -> Option<Value> {
        if let Some(call) = self.call.map(|call| &draft.calls[call]) {
            let name = Api::Responses.valid_name(text(&self.members, "name"));
            let mut item = Value::Object(self.members);
            item["call_id"] = call.id().into();
            item["name"] = name.into();
            match call.kind {
                CallKind::Custom => item["input"] = call.raw_arguments().into(),
                _ => item["arguments"] = call.replayed_text().into(),
            }
            return Some(item);
        }
        // Some servers refuse it in a request.
        if self.kind == "reasoning" {
            self.members.retain(|key, _| key != "status");
        }
        if self.kind != "message" {
            return self.is_done.then(|| self.members.into());
        }
        if !self.is_done {
            self.members.insert("type".into(), "message".into());
            self.members.insert("role".into(), "assistant".into());
            self.members.insert(
                "content".into(),
                json!([{"type": "output_text", "text": self.text, "annotations": []}]),
            );
        }
        if let Some(Value::Array(parts)) = self.members.get_mut("content") {
            parts.retain(|part| part["text"] != "");
            (!parts.is_empty()).then_some(())?;
        }
        Some(self.members.into())
    }
}
