//! Walks a reply once, and keeps the calls that the model meant: not those that it quoted, drafted or based on a
//! result of its own making.

use riffer_runtime::reply::REASONING_MARKERS;

use super::cursor::Cursor;
use super::layout::{Body, LAYOUTS, Layout};
use super::markdown::Markdown;
use super::quotation::{self, Quotations};
use super::{Arguments, Written, json_call, tag_call};

/// Finding that a quoted call is broken can take the whole rest of the text, so it is only tried this often.
const MAX_BROKEN_QUOTES: usize = 8;

/// Markers of results that ordinary text has too. Before any call, they count only in their own layout.
const COMMON_RESULTS: [&str; 2] = ["<response>", "## Return of"];

/// The harmony format reasons in one channel, and answers in another.
const CHANNELS: (&str, &str) = ("<|channel|>analysis", "<|channel|>final");

pub(super) struct Found<'a> {
    pub(super) calls: Vec<Written<'a>>,
    /// Where a made-up result starts, or else the end of the text.
    pub(super) end: usize,
}

struct Scanner<'a> {
    text: &'a str,
    markdown: Markdown<'a>,
    quotations: Quotations,
    calls: Vec<(Written<'a>, &'static Layout)>,
    /// The calls that turned out to be none: before a lone `</think>`, or in a quotation.
    drafts: Vec<(Written<'a>, &'static Layout)>,
    in_reasoning: bool,
    /// The start of a result after a call.
    made_up_result: Option<usize>,
    /// The markers of results before any call.
    early_results: Vec<&'static str>,
    broken_quotes: usize,
}

pub(super) fn scan(text: &str) -> Found<'_> {
    let mut scanner = Scanner {
        text,
        markdown: Markdown::new(text),
        quotations: Quotations::default(),
        calls: Vec::new(),
        drafts: Vec::new(),
        in_reasoning: false,
        made_up_result: None,
        early_results: Vec::new(),
        broken_quotes: 0,
    };
    let mut offset = scanner.markdown.start_line(0);
    let is_special = |c| matches!(c, '\n' | '`' | '<' | '[' | '#' | '◁') || quotation::is_mark(c);
    while let Some(distance) = text[offset..].find(is_special) {
        let start = offset + distance;
        offset = match text.as_bytes()[start] {
            b'\n' => scanner.markdown.start_line(start + 1),
            b'`' => scanner.markdown.backticks(start),
            _ if text[start..].starts_with(quotation::is_mark) => scanner.quotation_mark(start),
            _ => scanner
                .marker(start)
                .unwrap_or(text.ceil_char_boundary(start + 1)),
        };
    }
    scanner.refuse_shortened_calls();
    let calls: Vec<_> = scanner.calls.into_iter().map(|(call, _)| call).collect();
    let last_end = calls.last().map_or(0, |call| call.span.end);
    Found {
        calls,
        end: scanner
            .made_up_result
            .filter(|start| *start >= last_end)
            .unwrap_or(text.len()),
    }
}

impl<'a> Scanner<'a> {
    /// Takes what starts here, if it is a marker, and gives its end.
    fn marker(&mut self, start: usize) -> Option<usize> {
        if !self.in_reasoning {
            self.markdown.html(start);
        }
        // No marker goes on as `< 5`, `<<` or `[1]` do, and trying them all is slow.
        self.text[start..]
            .chars()
            .nth(1)
            .filter(|c| c.is_alphabetic() || "/|｜#".contains(*c))?;
        self.call(start)
            .or_else(|| self.reasoning(start))
            .or_else(|| self.result(start))
    }

    /// Takes the mark that starts here, and gives its end.
    fn quotation_mark(&mut self, start: usize) -> usize {
        let end = start + quotation::mark(&self.text[start..]).len();
        if !self.in_reasoning
            && !self.markdown.is_in_code(start)
            && let Some(opened) = self.quotations.take(self.text, start, end)
        {
            let first = self
                .calls
                .partition_point(|(call, _)| call.span.start < opened);
            self.drafts.extend(self.calls.drain(first..));
        }
        end
    }

    fn call(&mut self, start: usize) -> Option<usize> {
        let is_quoted = self.in_reasoning || self.markdown.quotes_call(start);
        if is_quoted && self.broken_quotes == MAX_BROKEN_QUOTES {
            return None;
        }
        let (call, layout) = read_call(self.text, start)?;
        let end = call.span.end;
        let is_broken = call.arguments.is_broken();
        if is_quoted {
            // A whole call is passed over, so that the fences and tags in its values are data here too.
            self.broken_quotes += usize::from(is_broken);
            return (!is_broken).then_some(end);
        }
        if !is_broken && is_in_quotes(self.text, start, end) {
            self.drafts.push((call, layout));
            return Some(end);
        }
        // A broken draft has swallowed the end of its reasoning, so the calls before it may be drafts too.
        if is_broken && reasoning_markers().any(|(_, close)| self.text[start..end].contains(close))
        {
            self.refuse_calls();
        }
        let counts =
            |result: &&str| layout.results.contains(result) || !COMMON_RESULTS.contains(result);
        if self.made_up_result.is_none() && !self.early_results.iter().any(counts) {
            self.calls.push((call, layout));
        }
        Some(end)
    }

    fn reasoning(&mut self, start: usize) -> Option<usize> {
        let (end, opens) = reasoning_marker(self.text, start)?;
        let is_quote = |c| matches!(c, '`' | '"' | '\'');
        let is_named =
            self.text[..start].ends_with(is_quote) && self.text[end..].starts_with(is_quote);
        if is_named || self.markdown.is_in_closed_fence(start) {
            return Some(end);
        }
        if opens {
            self.in_reasoning |= !self.markdown.is_quoted(start) && !is_word(self.text, start, end);
        } else if self.in_reasoning {
            if !self.markdown.is_in_inline_code(start) {
                self.in_reasoning = false;
                self.markdown.reset();
                return Some(self.markdown.start_line(end));
            }
        } else if self.made_up_result.is_some() {
            // Either all so far was reasoning, or the model went on from its own result.
            self.refuse_calls();
        } else {
            // The template opened the reasoning in the prompt.
            self.drafts.append(&mut self.calls);
            self.early_results.clear();
            if !self.markdown.is_quoted(start) {
                return Some(self.markdown.start_line(end));
            }
        }
        Some(end)
    }

    fn result(&mut self, start: usize) -> Option<usize> {
        let mut markers = LAYOUTS.iter().flat_map(|layout| layout.results);
        let marker = markers.find(|marker| self.text[start..].starts_with(*marker))?;
        let end = start + marker.len();
        if self.in_reasoning || self.markdown.is_quoted(start) || is_word(self.text, start, end) {
            return Some(end);
        }
        if !self.calls.is_empty() {
            self.made_up_result.get_or_insert(start);
        } else if !self.early_results.contains(marker) {
            self.early_results.push(marker);
        }
        Some(end)
    }

    /// Makes all the calls so far one that cannot be read.
    fn refuse_calls(&mut self) {
        if let Some((last, _)) = self.calls.last() {
            self.refuse_from(0, last.span.end);
        }
    }

    /// Makes all from the call at `index` up to the offset `end` one call that cannot be read.
    fn refuse_from(&mut self, index: usize, end: usize) {
        let swallowed = self.calls[index + 1..].partition_point(|(call, _)| call.span.start < end);
        self.calls[index].0.span.end = self.calls[index + swallowed].0.span.end.max(end);
        self.calls.drain(index + 1..index + 1 + swallowed);
        self.calls[index].0.arguments = Arguments::Malformed;
    }

    /// A value may hold the very tags that end its call. The rest of the value then looks like prose or further calls,
    /// up to the true end. Any earlier call of that layout may be the one, so from the first on, all is one bad call.
    fn refuse_shortened_calls(&mut self) {
        for layout in LAYOUTS {
            let Body::Tags(tags) = &layout.body else {
                continue;
            };
            let has_value = |(call, own): &(Written<'_>, &Layout)| {
                own.call == layout.call
                    && matches!(&call.arguments, Arguments::Tags(values) if !values.is_empty())
            };
            // The `</think>` or quotation mark that made it a draft may have been part of its value too.
            let was_drafted = self.drafts.iter().any(has_value) && !self.calls.is_empty();
            let Some(first) = was_drafted
                .then_some(0)
                .or(self.calls.iter().position(has_value))
            else {
                continue;
            };
            let whole = self.calls[first..]
                .iter()
                .map(|(call, _)| call)
                .filter(|call| !call.arguments.is_broken());
            let starts = whole.clone().map(|call| call.span.end);
            let ends = whole
                .skip(1)
                .map(|call| call.span.start)
                .chain([self.text.len()]);
            let stray_end = |(start, end)| {
                Some(start + tag_call::stray_end(&self.text[start..end], layout.call, tags)?)
            };
            if let Some(end) = starts.zip(ends).filter_map(stray_end).last() {
                self.refuse_from(
                    first,
                    wrapper_end(
                        Cursor {
                            text: self.text,
                            offset: end,
                        },
                        layout,
                    ),
                );
            }
        }
    }
}

/// The call that starts here, in whichever layout takes it. Three of them open with `<tool_call>`.
fn read_call(text: &str, start: usize) -> Option<(Written<'_>, &'static Layout)> {
    let mut opened = None;
    for layout in LAYOUTS {
        let mut markers = layout.wrappers.iter().chain([&layout.call]);
        let Some(pair) = markers.find(|(open, _)| text[start..].starts_with(open)) else {
            continue;
        };
        let mut cursor = Cursor {
            text,
            offset: start + pair.0.len(),
        };
        opened.get_or_insert((cursor, layout, *pair));
        // `it writes <tool_call>` names the marker.
        if text[..start].ends_with(' ')
            && (cursor.rest().trim_start().is_empty() || cursor.rest().starts_with('.'))
        {
            return None;
        }
        let read = if *pair == layout.call || cursor.eat(layout.call.0) {
            read_body(&mut cursor, layout)
        } else {
            cursor
                .ends_within(layout.call.0)
                .then(|| ("", cursor.cut()))
        };
        let Some((name, arguments)) = read else {
            continue;
        };
        return Some((
            Written {
                span: start..wrapper_end(cursor, layout),
                name,
                arguments,
            },
            layout,
        ));
    }

    // What follows the marker is in no layout. Unless a sentence only names the marker, that is a bad call.
    let (mut cursor, layout, pair) = opened?;
    let is_in_sentence = text[..start].ends_with([' ', '"', '\'', '(', '*'])
        || cursor.rest().starts_with([' ', ',', '.', ':']);
    if is_in_sentence || cursor.sees(pair.1) {
        return None;
    }
    cursor.skip_call(pair, |_| true);
    Some((
        Written {
            span: start..wrapper_end(cursor, layout),
            name: "",
            arguments: Arguments::Malformed,
        },
        layout,
    ))
}

fn read_body<'a>(cursor: &mut Cursor<'a>, layout: &Layout) -> Option<(&'a str, Arguments<'a>)> {
    match &layout.body {
        Body::Envelope => json_call::envelope(cursor, layout.call),
        Body::Labelled { separator, name } => json_call::labelled(cursor, layout.call, separator)
            .map(|(label, arguments)| (name(label), arguments)),
        Body::Tags(tags) => tag_call::read(cursor, layout.call, tags),
    }
}

fn wrapper_end(mut cursor: Cursor<'_>, layout: &Layout) -> usize {
    layout.wrappers.iter().find(|(_, close)| cursor.eat(close));
    cursor.offset
}

fn reasoning_markers() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    REASONING_MARKERS.iter().chain([&CHANNELS])
}

/// The end of the marker that starts here, and whether it opens reasoning. `<seed:THINK>` counts as `<think>`.
fn reasoning_marker(text: &str, start: usize) -> Option<(usize, bool)> {
    let rest = &text[start..];
    let bracket = ["</", "<", ""]
        .into_iter()
        .find(|bracket| rest.starts_with(bracket))?;
    let name = &rest[bracket.len()..];
    let name = name
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric())
        .strip_prefix(':')
        .unwrap_or(name);
    let mut markers = reasoning_markers().flat_map(|(open, close)| [(open, true), (close, false)]);
    markers.find_map(|(marker, opens)| {
        let marker = marker.strip_prefix(bracket)?;
        name.get(..marker.len())?
            .eq_ignore_ascii_case(marker)
            .then(|| (text.len() - name.len() + marker.len(), opens))
    })
}

/// Whether a marker is a word of a sentence, as in `the <think> tag`.
fn is_word(text: &str, start: usize, end: usize) -> bool {
    let follows_word = text[..start]
        .strip_suffix(' ')
        .is_some_and(|before| before.ends_with(char::is_alphanumeric));
    follows_word && text[end..].starts_with([' ', ',', '.'])
}

/// Whether there is a quotation mark or backtick on each side, as in `it says "…".`
fn is_in_quotes(text: &str, start: usize, end: usize) -> bool {
    let after = text[end..].strip_prefix(['.', ',']).unwrap_or(&text[end..]);
    let pairs = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
    pairs
        .into_iter()
        .any(|(open, close)| text[..start].ends_with(open) && after.starts_with(close))
}
