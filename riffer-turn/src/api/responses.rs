//! OpenAI's Responses API. A stream's deltas are only previews: each item's final form replaces them.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Value, json};

use super::errors;
use super::merge::{has_text, text};
use super::reader::Reader;
use super::responses_item::{CUSTOM_CALL, FUNCTION_CALL, Item, is_call, set_arguments};
use crate::call::{CallKind, is_empty_arguments, whole_name};
use crate::draft::{Draft, Writer};
use crate::json::Json;
use crate::repeats::fingerprint;
use crate::stop::Stop;

/// What the client answers by other means than a function's output, unless the server has done so.
const OTHER_CALLS: [&str; 6] = [
    "computer_call",
    "local_shell_call",
    "shell_call",
    "apply_patch_call",
    "tool_search_call",
    "mcp_approval_request",
];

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
    /// The index, id and kind of each call whose arguments came before it did.
    early_arguments: HashSet<(Option<i64>, String, &'static str)>,
    sequence_number: Option<u64>,
    /// Whether an event was lost or repeated, so that deltas cannot stand in for a final form.
    is_out_of_order: bool,
    /// Only the first terminal event is compared with the others, so that the work stays linear.
    has_ended: bool,
}

impl Reader for Responses {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        for item in response.objects("output") {
            if out.draft.has_failed() {
                break;
            }
            let place = self.open(None, item, out);
            self.complete(place, item, out);
        }
        self.end(response, response.text("status"), out.draft);
    }

    fn event(&mut self, event: Json<'_>, out: &mut Writer<'_>) {
        let index = out.draft.index(event, "output_index");
        if let Ok(number) = event.get("sequence_number").raw.parse() {
            let last = self.sequence_number.replace(number);
            self.is_out_of_order |= last.is_some_and(|last| last.wrapping_add(1) != number);
        }

        match event
            .text("type")
            .strip_prefix("response.")
            .unwrap_or_default()
        {
            "output_text.delta" => out.text(self.add_text(index, event, "message")),
            "reasoning_text.delta" | "reasoning_summary_text.delta" => {
                out.reasoning(self.add_text(index, event, "reasoning"))
            }
            kind @ ("function_call_arguments.delta" | "function_call_arguments.done") => {
                self.add_arguments(index, event, FUNCTION_CALL, kind.ends_with("done"), out)
            }
            kind @ ("custom_tool_call_input.delta" | "custom_tool_call_input.done") => {
                self.add_arguments(index, event, CUSTOM_CALL, kind.ends_with("done"), out)
            }
            "output_item.added" => {
                let item = event.get("item");
                let known = index.and_then(|index| self.by_index.get(&index));
                let is_repeat =
                    known.is_some_and(|place| self.items[*place].members == item.to_object(&[]));
                if !is_repeat {
                    self.open(index, item, out);
                }
            }
            "output_item.done" => {
                let item = event.get("item");
                let place = self.find_or_open(index, item, out);
                self.complete(place, item, out);
            }
            "created" if !self.items.is_empty() => out.draft.fail_as_restarted(),
            "created" | "queued" | "in_progress" => out.draft.add_members(event.get("response")),
            terminal @ ("completed" | "incomplete" | "failed" | "cancelled") => {
                let response = event.get("response");
                self.fill_gaps(response, out);
                let status = response
                    .string("status")
                    .filter(|_| terminal == "completed");
                self.end(response, status.unwrap_or(terminal), out.draft);
                let is_first = !std::mem::replace(&mut self.has_ended, true);
                if is_first && out.draft.is_finished() && self.is_contradicted(response, out) {
                    out.draft
                        .fail("the final output has other calls than the events");
                }
            }
            _ => {}
        }
    }

    fn finish(&mut self, out: &mut Writer<'_>) {
        if out.draft.is_finished() && self.has_lost_events() {
            out.draft
                .fail("events of the stream are missing or repeated");
        }
        self.items.sort_by_key(|item| item.index);
        let final_answer = self
            .items
            .iter()
            .rposition(|item| item.members["phase"] == "final_answer");
        let draft = &mut *out.draft;
        draft.text.clear();
        draft.reasoning.clear();
        for (place, item) in self.items.iter().enumerate() {
            if item.kind == "reasoning" {
                draft.reasoning.push_str(&item.text);
            } else if item.members["phase"] != "commentary" || Some(place) > final_answer {
                draft.text.push_str(&item.text);
            }
            if let Some(call) = item.call.map(|call| &mut draft.calls[call]) {
                // Blank arguments mean `{}` only if the item was done.
                let is_done = item.is_done && item.members["status"] != "in_progress";
                call.is_readable &= is_done || !call.arguments.is_empty();
                if !item.members["caller"].is_null() {
                    call.repeated
                        .insert("caller".into(), item.members["caller"].clone());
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
        let mut items = self.items.into_iter().rev().filter(is_kept).peekable();
        while let Some(item) = items.next() {
            if item.kind != "reasoning" {
                // It also refuses a call without its reasoning, so even an empty message stays between them.
                let follows_reasoning = items.peek().is_some_and(|item| item.kind == "reasoning");
                let value = if is_followed
                    && follows_reasoning
                    && item.kind == "message"
                    && item.is_done
                    && item.text.is_empty()
                {
                    Some(item.members)
                } else {
                    item.replay(draft)
                };
                is_followed = value.is_some();
                replayed.extend(value);
            } else if is_followed {
                replayed.extend(item.replay(draft));
            }
        }
        replayed.reverse();
        // It refuses two items with one id, and a call needs none.
        let mut ids = HashSet::new();
        for item in replayed.iter_mut().filter_map(Value::as_object_mut) {
            if item.get("id").is_some_and(|id| !ids.insert(id.clone()))
                && item.contains_key("call_id")
            {
                item.retain(|key, _| key != "id");
            }
        }
        replayed
    }
}

impl Responses {
    fn open(&mut self, index: Option<i64>, item: Json<'_>, out: &mut Writer<'_>) -> usize {
        let kind = item.text("type");
        let call_id = item.string("call_id").filter(|_| is_call(kind));
        let name = whole_name(item.text("namespace"), item.text("name"));
        let call = is_call(kind).then(|| out.call(call_id, &name)).flatten();
        if let Some(call) = call {
            out.draft.set_index(call, index);
            if kind == CUSTOM_CALL {
                out.draft.calls[call].kind = CallKind::Custom;
            }
        }
        for id in [item.string("id"), call_id].into_iter().flatten() {
            self.by_id.insert(id.into(), self.items.len());
        }
        self.push(index, kind, item.to_object(&[]), call)
    }

    fn push(
        &mut self,
        index: Option<i64>,
        kind: &str,
        members: Value,
        call: Option<usize>,
    ) -> usize {
        let place = self.items.len();
        let index = index.unwrap_or(place as i64);
        if kind == "message" {
            self.messages.push(place);
        }
        self.by_index.insert(index, place);
        self.items.push(Item {
            index,
            kind: kind.into(),
            members,
            call,
            ..Item::default()
        });
        place
    }

    fn find(&self, index: Option<i64>, id: Option<&str>, kind: &str) -> Option<usize> {
        let is_of_kind = |place: &usize| self.items[*place].kind == kind;
        let by_index = index
            .and_then(|index| self.by_index.get(&index))
            .copied()
            .filter(is_of_kind);
        let by_id = || self.by_id.get(id?).copied().filter(is_of_kind);
        let latest = self
            .items
            .len()
            .checked_sub(1)
            .filter(|&last| index.is_none() && !self.items[last].is_done);
        by_index.or_else(by_id).or(latest.filter(is_of_kind))
    }

    /// Adds a delta to its item, which some servers do not announce, and gives its text.
    fn add_text<'a>(&mut self, index: Option<i64>, event: Json<'a>, kind: &str) -> &'a str {
        let place = self.find(index, event.string("item_id"), kind);
        let place = place.unwrap_or_else(|| self.push(index, kind, json!({}), None));
        let piece = event.text("delta");
        self.items[place].text.push_str(piece);
        piece
    }

    /// Takes a delta of a call's arguments, or all of them.
    fn add_arguments(
        &mut self,
        index: Option<i64>,
        event: Json<'_>,
        kind: &'static str,
        is_whole: bool,
        out: &mut Writer<'_>,
    ) {
        let Some(place) = self.find(index, event.string("item_id"), kind) else {
            self.early_arguments
                .insert((index, event.text("item_id").into(), kind));
            return;
        };
        let item = &self.items[place];
        let Some(call) = item.call.filter(|_| !item.is_done) else {
            return;
        };
        if is_whole {
            return set_arguments(call, event, out);
        }
        let piece = out.decode_arguments(event.get("delta"));
        out.arguments(call, piece);
    }

    /// Whether the stream holds part of an item, and nothing that makes up for the rest.
    fn has_lost_events(&self) -> bool {
        let is_lost =
            |(index, id, kind): &(_, String, &str)| self.find(*index, Some(id), kind).is_none();
        let rests_on_deltas =
            |item: &Item| !item.is_done && (item.call.is_some() || item.kind == "message");
        self.early_arguments.iter().any(is_lost)
            || (self.is_out_of_order && self.items.iter().any(rests_on_deltas))
    }

    /// Whether the terminal event's output, if it has any, holds other calls than the events did.
    ///
    /// Some servers give each copy new ids, for the calls or for the response. Both together are another answer.
    fn is_contradicted(&self, response: Json<'_>, out: &mut Writer<'_>) -> bool {
        let is_same_response = response.string("id") == out.draft.first_id.as_deref();
        let mut last = Vec::new();
        for item in response
            .objects("output")
            .filter(|item| is_call(item.text("type")))
        {
            let arguments = out.decode_arguments(item.get("arguments").or(item.get("input")));
            last.push((item.text("call_id"), item.text("name"), arguments));
        }
        let streamed = self.items.iter().filter_map(|item| {
            let call = &out.draft.calls[item.call?];
            Some((
                call.id().unwrap_or_default(),
                text(&item.members, "name"),
                call.arguments.as_str(),
            ))
        });
        let streamed: Vec<_> = streamed.collect();
        if last == streamed || response.objects("output").next().is_none() {
            return false;
        }
        // A copy without arguments says nothing about them.
        let has_arguments = last
            .iter()
            .any(|(.., arguments)| !is_empty_arguments(arguments));
        let key = |(id, name, arguments)| {
            (
                (!is_same_response).then_some(id),
                name,
                has_arguments.then(|| fingerprint(arguments)),
            )
        };
        let [last, streamed] =
            [last, streamed].map(|calls| calls.into_iter().map(key).collect::<HashSet<_>>());
        last != streamed
    }

    /// The terminal event's copy of the output may be empty, or encrypted anew, so it only fills gaps.
    fn fill_gaps(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        let has_more = response.objects("output").count() > self.done_items;
        // An item that was not streamed shifts the indexes, and ids may change, so messages are matched by their order.
        let is_message = |item: &Json<'_>| item.text("type") == "message";
        let count = response.objects("output").filter(is_message).count();
        let streamed = if count == self.messages.len() {
            self.messages.clone()
        } else {
            Vec::new()
        };
        let mut messages = streamed.into_iter();
        for (item, index) in response.objects("output").zip(0..) {
            if has_more && !out.draft.has_failed() {
                let streamed = is_message(&item).then(|| messages.next()).flatten();
                let place = streamed.unwrap_or_else(|| self.find_or_open(Some(index), item, out));
                self.complete(place, item, out);
                self.items[place].index = index;
            }
            if let Some(place) = self.by_id.get(item.text("call_id"))
                && let Some(call) = self.items[*place].call
                && out.draft.calls[call].arguments.is_empty()
            {
                set_arguments(call, item, out);
            }
            // Azure may send the encrypted reasoning only here.
            if let Some(encrypted) = item.string("encrypted_content")
                && let Some(place) = self.find(Some(index), item.string("id"), item.text("type"))
                && !has_text(&self.items[place].members, "encrypted_content")
            {
                self.items[place].members["encrypted_content"] = encrypted.into();
            }
        }
    }

    /// The place of the item of which this is the final form.
    fn find_or_open(&mut self, index: Option<i64>, item: Json<'_>, out: &mut Writer<'_>) -> usize {
        let kind = item.text("type");
        let call_id = item.string("call_id").filter(|_| is_call(kind));
        let is_same_call = |place: &usize| {
            let known = self.items[*place]
                .call
                .and_then(|call| out.draft.calls[call].id());
            known.zip(call_id).is_none_or(|(known, id)| known == id) || !self.items[*place].is_done
        };
        let place = self
            .find(index, item.string("id"), kind)
            .filter(is_same_call);
        let place = place.or_else(|| self.find(None, Some(call_id?), kind).filter(is_same_call));
        place.unwrap_or_else(|| self.open(index, item, out))
    }

    /// Takes an item's final form, unless it already has one.
    fn complete(&mut self, place: usize, last: Json<'_>, out: &mut Writer<'_>) {
        if !self.items[place].is_done {
            self.items[place].complete(last, out);
            self.done_items += 1;
            if let Some(part) = last
                .objects("content")
                .find(|part| part.text("type") == "refusal")
            {
                self.refusal = Some(part.text("refusal").into());
            }
        }
    }

    /// A cut one leaves the turn unfinished. One that is not handed over leaves the replay too, since it would get no output.
    fn find_other_calls(&mut self, draft: &mut Draft) {
        // A request for approval has only an `id`.
        let id = |item: &Item| {
            item.members
                .get("call_id")
                .unwrap_or(&item.members["id"])
                .clone()
        };
        let outputs = self
            .items
            .iter()
            .filter(|item| item.kind.ends_with("_output"));
        let answered: HashSet<_> = outputs.map(id).collect();
        let is_clients = |item: &Item| {
            OTHER_CALLS.contains(&item.kind.as_str())
                && !answered.contains(&id(item))
                && item.members["execution"] != "server"
        };
        let is_cut = |item: &Item| !item.is_done || item.members["status"] == "incomplete";
        if self
            .items
            .iter()
            .any(|item| is_clients(item) && is_cut(item))
        {
            draft.reopen();
        }
        let mut seen = HashSet::new();
        for item in self.items.iter_mut().filter(|item| is_clients(item)) {
            item.is_done = draft.is_finished() && !draft.is_cut && seen.insert(id(item));
            draft
                .other_calls
                .extend(item.is_done.then(|| item.members.clone()));
        }
    }

    fn end(&self, response: Json<'_>, status: &str, draft: &mut Draft) {
        draft.add_members(response);
        let reason = response
            .get("incomplete_details")
            .string("reason")
            .unwrap_or(status);
        let (stop, reason) = match (reason, self.refusal.as_deref()) {
            _ if status == "failed" => (Stop::Failed, reason),
            ("content_filter", _) => (Stop::Refused, reason),
            (_, Some(refusal)) => (Stop::Refused, refusal),
            ("completed", None) => (Stop::Finished, reason),
            _ => (Stop::Interrupted, reason),
        };
        draft.end(stop, Some(reason).filter(|reason| !reason.is_empty()));
        draft.report(errors::find(response));
    }
}
