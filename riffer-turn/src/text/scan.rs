//! Walks a reply once, and tells the calls that the model meant from those that it quoted, drafted or based on a
//! result of its own making.

use std::ops::Range;

use riffer_runtime::__private::Marker;

use super::cursor::Cursor;
use super::layout::{LAYOUTS, Layout, MISTRAL_CALL, RESULT_STARTS};
use super::markdown::{Markdown, is_space};
use super::position::{self, OpenQuotations};

use super::written::{Arguments, Standing, Written};
use super::{group, reasoning, tag_call};

/// Finding that a quoted call is broken can take the whole rest of the text, so it is only tried this often.
const MAX_BROKEN_QUOTES: usize = 8;

/// Markers of results that ordinary text has too. Before any call, they count only in their own layout.
const COMMON_RESULTS: [&str; 2] = ["<response>", "## Return of"];

pub(super) struct Found<'a> {
    /// Those outside code, block quotes and marked reasoning.
    pub(super) calls: Vec<Written<'a>>,
    /// Where a made-up result starts, or else the end of the text.
    pub(super) end: usize,
    /// Whether a line ends as a call does, though none began.
    pub(super) has_stray_marker: bool,
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    line_start: usize,
    /// The start of the line, or the end of its last call.
    prose_start: usize,
    markdown: Markdown<'a>,
    quotations: OpenQuotations,
    calls: Vec<Written<'a>>,
    /// How many of the calls are known to be drafts, or refused.
    drafts: usize,
    /// The end of the last call that stands apart.
    last_end: Option<usize>,
    /// What opened the reasoning that goes on here, and its end.
    open_reasoning: Option<(Marker, usize)>,
    /// The first reasoning, without its markers, and the end of the one that closes it.
    first_reasoning: Option<(Range<usize>, usize)>,
    /// The start of a result after a call.
    made_up_result: Option<usize>,
    /// The markers of results before any call.
    early_results: Vec<&'static str>,
    broken_quotes: usize,
    has_stray_marker: bool,
}

pub(super) fn scan(text: &str) -> Found<'_> {
    let mut scanner = Scanner::new(text);
    while scanner.step() {}
    scanner.end_prose(text.len());
    LAYOUTS
        .iter()
        .for_each(|layout| scanner.refuse_shortened_calls(layout));
    let mut meant = scanner.calls.iter().rev();
    let last = meant.find(|call| call.standing == Standing::Meant);
    let last_end = last.map_or(0, |call| call.span.end);
    let result = scanner.made_up_result.filter(|start| *start >= last_end);
    Found {
        end: result.unwrap_or(text.len()),
        calls: scanner.calls,
        has_stray_marker: scanner.has_stray_marker,
    }
}

/// The reasoning that opens a text, and the answer after it.
///
/// Where the prompt opened the reasoning, its end counts only at the end of a line, so never in a JSON string.
pub(crate) fn split_reasoning(text: &str) -> Option<(&str, &str)> {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let is_opened = matches!(
        reasoning::marker(start, 0),
        Some((Marker::Open | Marker::SideChannel, _))
    );
    if !is_opened && !reasoning::has_close(text) {
        return None;
    }
    let mut scanner = Scanner::new(text);
    while scanner.first_reasoning.is_none() && scanner.step() {}
    let unclosed = scanner
        .open_reasoning
        .map(|(_, start)| (start..text.len(), text.len()));
    let (inside, end) = scanner.first_reasoning.or(unclosed)?;
    let answer = &text[end..];
    let is_lone = inside.start == 0
        && answer.starts_with(['\r', '\n'])
        && !text[inside.clone()].ends_with(' ')
        && (text[inside.clone()].ends_with('\n') || !answer.trim().is_empty())
        && !scanner.markdown.is_quoted();
    let header = answer.trim_start_matches("<|start|>assistant");
    let answer = match reasoning::marker(header, 0) {
        Some((Marker::FinalChannel, end)) => &header[end..],
        _ => answer,
    };
    (is_opened || is_lone).then(|| (text[inside].trim(), answer.trim_start()))
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let mut scanner = Self {
            text,
            markdown: Markdown::new(text),
            ..Self::default()
        };
        // A tokenizer may put one space before the first word.
        let start = text.trim_start_matches('\u{feff}');
        let start = text.len() - start.strip_prefix(' ').unwrap_or(start).len();
        let offset = scanner.start_line(start);
        // Only here can a marker begin with a letter: harmony's `to=`.
        scanner.offset = scanner.calls_at(start).unwrap_or(offset);
        scanner
    }

    /// Passes the next character that may mean something. `false` at the end of the text.
    fn step(&mut self) -> bool {
        let Some(distance) = self.text[self.offset..].find(['\n', '`', '<', '[', '#', '◁'])
        else {
            return false;
        };
        let start = self.offset + distance;
        self.offset = match self.text.as_bytes()[start] {
            b'\n' => {
                self.end_prose(start);
                self.start_line(start + 1)
            }
            b'`' => self.markdown.backticks(start),
            _ => self
                .marker(start)
                .unwrap_or(self.text.ceil_char_boundary(start + 1)),
        };
        if let Some(end) = self.markdown.doubtful_end.take() {
            self.doubt_calls_from(end);
        }
        true
    }

    fn start_line(&mut self, start: usize) -> usize {
        self.line_start = start;
        self.prose_start = self.markdown.start_line(start);
        self.prose_start
    }

    fn end_prose(&mut self, end: usize) {
        let start = std::mem::replace(&mut self.prose_start, end);
        if self.open_reasoning.is_none()
            && !self.markdown.is_in_fence()
            && let Some(opened) = self.quotations.take(&self.text[start..end], start)
        {
            self.doubt_calls_from(opened);
        }
    }

    fn doubt_calls_from(&mut self, start: usize) {
        let calls = self.calls.iter_mut().rev();
        for call in calls.take_while(|call| call.span.start >= start) {
            if call.standing != Standing::Mentioned {
                call.standing = Standing::Doubtful;
            }
        }
    }

    /// Takes what starts here, if it is a marker, and gives its end.
    fn marker(&mut self, start: usize) -> Option<usize> {
        if self.open_reasoning.is_none() {
            self.markdown.html(start);
        }
        // No marker goes on as `< 5`, `<<` or `[1]` do, and trying them all is slow.
        self.text[start..]
            .chars()
            .nth(1)
            .filter(|c| c.is_alphabetic() || "/|｜#".contains(*c))?;
        self.calls_at(start)
            .or_else(|| self.reasoning(start))
            .or_else(|| self.result(start))
            .or_else(|| self.stray_marker(start))
    }

    fn is_quoted(&self, start: usize) -> bool {
        self.open_reasoning.is_some() || self.markdown.quotes_call(start)
    }

    fn calls_at(&mut self, start: usize) -> Option<usize> {
        let is_quoted = self.is_quoted(start);
        if is_quoted && self.broken_quotes == MAX_BROKEN_QUOTES {
            return None;
        }
        let follows_call = self.last_end == Some(self.text[..start].trim_end().len());
        let starts_apart =
            !is_quoted && (follows_call || position::may_start(&self.text[self.line_start..start]));
        let mut calls = group::read(self.text, start, starts_apart);
        let last = calls.last()?;
        let end = last.span.end;
        let is_broken = calls.iter().any(|call| call.arguments.is_broken());
        if is_quoted {
            // A whole call is passed over, so that the fences and tags in its values are data here too.
            self.broken_quotes += usize::from(is_broken);
            return (!is_broken).then_some(end);
        }
        self.end_prose(start);
        self.prose_start = end;

        let rest = &self.text[end..];
        let ends_apart = last.layout.call.0 == MISTRAL_CALL
            || last.arguments.is_broken()
            || position::may_end(rest);
        let standing = if self.follows_result(last.layout) {
            Standing::Mentioned
        } else if starts_apart && ends_apart {
            self.last_end = Some(end);
            Standing::Meant
        } else if is_broken {
            Standing::Doubtful
        } else if starts_apart || rest.trim_start().is_empty() {
            Standing::Misplaced
        } else {
            Standing::Mentioned
        };
        calls.iter_mut().for_each(|call| call.standing = standing);
        self.calls.append(&mut calls);
        // A broken draft has swallowed the end of its reasoning, so the calls before it may be drafts too.
        if is_broken && reasoning::has_close(&self.text[start..end]) {
            self.refuse_calls();
        }
        Some(end)
    }

    fn follows_result(&self, layout: &Layout) -> bool {
        let counts =
            |result: &&str| layout.result.0.starts_with(result) || !COMMON_RESULTS.contains(result);
        self.made_up_result.is_some() || self.early_results.iter().any(counts)
    }

    fn reasoning(&mut self, start: usize) -> Option<usize> {
        let (marker, end) = reasoning::marker(self.text, start)?;
        if self.markdown.is_in_closed_fence(start) {
            return Some(end);
        }
        match (self.open_reasoning, marker) {
            (None, Marker::Open | Marker::SideChannel)
                if !self.markdown.is_quoted() && !is_word(self.text, start, end) =>
            {
                self.open_reasoning = Some((marker, end));
            }
            (Some((_, inside)), Marker::Close)
            | (Some((Marker::SideChannel, inside)), Marker::Control | Marker::FinalChannel) => {
                let is_in_code =
                    self.markdown.is_in_inline_code() && self.markdown.rest_of_line(end).is_none();
                if !is_in_code {
                    self.open_reasoning = None;
                    self.markdown.reset();
                    return Some(self.start_answer(inside..start, end));
                }
            }
            // Either all so far was reasoning, or the model went on from its own result.
            (None, Marker::Close) if self.made_up_result.is_some() => self.refuse_calls(),
            // The template opened the reasoning in the prompt.
            (None, Marker::Close) => {
                let drafts = &mut self.calls[self.drafts..];
                drafts
                    .iter_mut()
                    .for_each(|call| call.standing = Standing::Mentioned);
                self.drafts = self.calls.len();
                self.last_end = None;
                self.has_stray_marker = false;
                self.early_results.clear();
                if !self.markdown.is_quoted() {
                    return Some(self.start_answer(0..start, end));
                }
            }
            _ => {}
        }
        Some(end)
    }

    fn start_answer(&mut self, reasoning: Range<usize>, end: usize) -> usize {
        self.first_reasoning.get_or_insert((reasoning, end));
        self.quotations = OpenQuotations::default();
        let answer = self.text[end..].trim_start_matches(' ');
        self.start_line(self.text.len() - answer.len())
    }

    fn result(&mut self, start: usize) -> Option<usize> {
        let mut markers = RESULT_STARTS.iter();
        let marker = markers.find(|marker| self.text[start..].starts_with(*marker))?;
        let end = start + marker.len();
        if self.open_reasoning.is_some()
            || self.markdown.is_quoted()
            || is_word(self.text, start, end)
        {
            return Some(end);
        }
        if self.last_end.is_some() {
            self.made_up_result.get_or_insert(start);
        } else if !self.early_results.contains(marker) {
            self.early_results.push(marker);
        }
        Some(end)
    }

    fn stray_marker(&mut self, start: usize) -> Option<usize> {
        let pairs = LAYOUTS.iter().flat_map(Layout::pairs);
        let rest = pairs
            .filter(|(open, close)| !open.is_empty() && !close.is_empty())
            .find_map(|(_, close)| self.text[start..].strip_prefix(close))?;
        let next = rest.trim_start_matches(is_space);
        self.has_stray_marker |= (next.is_empty() || next.starts_with('\n'))
            && !self.is_quoted(start)
            && !self.text[..start].ends_with(' ');
        Some(self.text.len() - rest.len())
    }

    /// Makes every call so far one that cannot be read.
    fn refuse_calls(&mut self) {
        let calls = self.calls[self.drafts..].iter_mut();
        for call in calls.filter(|call| !call.arguments.is_broken()) {
            call.arguments = Arguments::Malformed;
        }
        self.drafts = self.calls.len();
    }

    /// A value may hold the very tags that end its call. The rest of the value then looks like prose or further calls,
    /// up to the true end. Any earlier call of that layout may be the one, so from the first on, all is one bad call.
    fn refuse_shortened_calls(&mut self, layout: &Layout) {
        let has_value = |call: &Written<'_>| {
            std::ptr::eq(call.layout, layout)
                && !call.arguments.is_broken()
                && !call.arguments.is_empty()
        };
        let Some(first) = self.calls.iter().position(has_value) else {
            return;
        };
        let whole = self.calls[first..]
            .iter()
            .filter(|call| !call.arguments.is_broken());
        let starts = whole.clone().map(|call| call.span.end);
        let ends = whole
            .skip(1)
            .map(|call| call.span.start)
            .chain([self.text.len()]);
        let stray_end =
            |(start, end)| Some(start + tag_call::stray_end(&self.text[start..end], layout)?);
        let Some(offset) = starts.zip(ends).filter_map(stray_end).last() else {
            return;
        };
        let text = self.text;
        let end = group::wrapper_end(Cursor { text, offset }, layout);
        let last = self.calls.partition_point(|call| call.span.start < end) - 1;
        let end = self.calls[last].span.end.max(end);
        let is_meant = self.calls[first..=last]
            .iter()
            .any(|call| call.standing != Standing::Mentioned);
        self.calls.drain(first + 1..=last);
        let call = &mut self.calls[first];
        call.span.end = end;
        call.arguments = Arguments::Malformed;
        if is_meant {
            call.standing = Standing::Meant;
        }
    }
}

/// Whether a marker is a word of a sentence, as in `the <think> tag`.
fn is_word(text: &str, start: usize, end: usize) -> bool {
    let follows_word = text[..start]
        .strip_suffix(' ')
        .is_some_and(|before| before.ends_with(char::is_alphanumeric));
    follows_word && text[end..].starts_with([' ', ',', '.'])
}
