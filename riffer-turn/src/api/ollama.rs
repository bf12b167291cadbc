//! Ollama's chat API, in which each line of a stream is a response with more of the message.

use serde_json::Value;

use super::chat_message::Message;
use super::kind::Api;
use super::reader::Reader;
use crate::draft::{Draft, Writer};
use crate::json::Json;
use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Ollama(Message);

impl Reader for Ollama {
    fn response(&mut self, response: Json<'_>, out: &mut Writer<'_>) {
        let is_done = response.is_true("done");
        // Nothing follows `done`, and there is no id by which to tell a second answer.
        if out.draft.is_finished() && !is_done {
            return out.draft.fail_as_restarted();
        }
        self.0.add(response.get("message"), true, out);
        let reason = response.string("done_reason");
        if is_done || (reason.is_some() && !response.has_key("done")) {
            // Old versions give no reason.
            out.draft
                .end(reason.map_or(Stop::Finished, Stop::of), reason);
            out.draft.add_members(response);
            for (key, count) in response.members() {
                if key.ends_with("_count") || key.ends_with("_duration") {
                    out.draft.usage.set(key, count);
                }
            }
        }
    }

    fn replay(self: Box<Self>, draft: &Draft) -> Vec<Value> {
        self.0.replay(Api::Ollama, draft)
    }
}
