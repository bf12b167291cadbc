//! Whether a call stands where a model puts one that it means, and not where a sentence would quote it.

use super::layout::RESULT_STARTS;
use super::markdown::is_space;

/// `line` is all that precedes the call on its line. It has to be nothing, or to end a sentence, and not be indented.
pub(super) fn may_start(line: &str) -> bool {
    const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '…', '。', '！', '？'];
    // These end a part of a harmony message, or a fence.
    const MARKUP_ENDS: [&str; 3] = ["<|end|>", "<|message|>", "```"];
    const ABBREVIATIONS: [&str; 2] = ["e.g.", "i.e."];
    let sentence = line.trim_end_matches(' ');
    let ends_with = |ends: &[&str]| ends.iter().any(|end| sentence.ends_with(end));
    let is_item_number = sentence.len() <= 4 && sentence.starts_with(|c: char| c.is_ascii_digit());
    let ends_sentence =
        sentence.ends_with(SENTENCE_ENDS) && !ends_with(&ABBREVIATIONS) && !is_item_number;
    line.is_empty() || (!line.starts_with(is_space) && (ends_sentence || ends_with(&MARKUP_ENDS)))
}

/// Whether nothing but markup, such as `<|im_end|>`, follows a call on its line. A made-up result may hold any text.
pub(super) fn may_end(mut rest: &str) -> bool {
    const MAX_TAGS: usize = 8;
    for _ in 0..MAX_TAGS {
        rest = rest.trim_start_matches(is_space);
        let starts_result = RESULT_STARTS.iter().any(|start| rest.starts_with(start));
        if rest.is_empty() || rest.starts_with('\n') || starts_result {
            return true;
        }
        let is_in_tag = |c: char| !c.is_whitespace() && c != '<' && c != '>';
        let tag = rest.strip_prefix('<');
        match tag.and_then(|tag| tag.trim_start_matches(is_in_tag).strip_prefix('>')) {
            Some(after) => rest = after,
            None => break,
        }
    }
    false
}

/// Models mix straight and curly marks, so those of one kind close each other.
const QUOTATION_MARKS: [&[char]; 3] = [
    &['"', '“', '”', '„', '«', '»', '「', '」', '『', '』'],
    &['\'', '‘', '’'],
    &['`'],
];

/// Where a line left a quotation of each kind open. A call in a quotation of several lines may have one to itself.
#[derive(Default)]
pub(super) struct OpenQuotations([Option<usize>; QUOTATION_MARKS.len()]);

impl OpenQuotations {
    /// Takes the prose of a line, up to a call. If it ends a quotation, gives where that starts.
    pub(super) fn take(&mut self, prose: &str, offset: usize) -> Option<usize> {
        let mut closed = None;
        for (marks, open) in QUOTATION_MARKS.into_iter().zip(&mut self.0) {
            let mut is_inside = open.is_some();
            for (start, mark) in prose.match_indices(marks) {
                let before = prose[..start].chars().next_back().unwrap_or(' ');
                let after = &prose[start + mark.len()..];
                let is_apostrophe =
                    before.is_ascii_alphanumeric() && after.starts_with(char::is_alphanumeric);
                let is_code = mark != "`" && before == '`' && after.starts_with('`');
                // `5"` and `users'` open nothing.
                let is_suffix = before.is_ascii_digit() || (before == 's' && "'’".contains(mark));
                is_inside ^= !is_apostrophe && !is_code && (is_inside || !is_suffix);
            }
            if is_inside {
                open.get_or_insert(offset);
            } else {
                closed = open.take().into_iter().chain(closed).min();
            }
        }
        closed
    }
}
