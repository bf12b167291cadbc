//! Follows the Markdown that quotes a call: fences, indented and inline code, block quotes and HTML.
//!
//! It sees only the prose, since a fence inside a call's value is data. In doubt it says that text is quoted.

use std::collections::HashMap;

/// In lower case. An element's name may be followed by attributes.
const HTML: [(&str, &str); 5] = [
    ("<code", "</code>"),
    ("<pre", "</pre>"),
    ("<blockquote", "</blockquote>"),
    ("<!--", "-->"),
    ("<![cdata[", "]]>"),
];

pub(super) struct Markdown<'a> {
    text: &'a str,
    lower_case: String,
    /// Where the runs of backticks of each length start.
    runs: HashMap<usize, Vec<usize>>,
    blank_lines: Vec<usize>,
    /// Where the last three backticks, and the last three tildes, start.
    last_fences: [Option<usize>; 2],
    fence: Option<Fence>,
    code_end: usize,
    quote_end: usize,
    is_indented: bool,
    /// Where each of `HTML` closes for the last time.
    last_html_ends: [Option<usize>; HTML.len()],
    html_end: usize,
}

#[derive(Clone, Copy)]
struct Fence {
    symbol: char,
    length: usize,
    column: usize,
    /// The fences that are open inside it. Models nest them without making the outer one longer.
    nested: usize,
}

impl<'a> Markdown<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut runs: HashMap<_, Vec<_>> = HashMap::new();
        for (start, _) in text
            .match_indices('`')
            .filter(|(start, _)| !text[..*start].ends_with('`'))
        {
            runs.entry(run_length(&text[start..], '`'))
                .or_default()
                .push(start);
        }
        let is_blank = |start: &usize| {
            text[start + 1..]
                .trim_start_matches([' ', '\t', '\r'])
                .starts_with('\n')
        };
        let blank_lines = text
            .match_indices('\n')
            .map(|(start, _)| start)
            .filter(is_blank)
            .collect();
        let last_fences = ["```", "~~~"].map(|fence| text.rfind(fence));
        let lower_case = text.to_ascii_lowercase();
        let last_html_ends =
            HTML.map(|(_, close)| memchr::memmem::rfind(lower_case.as_bytes(), close.as_bytes()));
        Self {
            text,
            lower_case,
            runs,
            blank_lines,
            last_fences,
            fence: None,
            code_end: 0,
            quote_end: 0,
            is_indented: false,
            last_html_ends,
            html_end: 0,
        }
    }

    pub(super) fn is_quoted(&self, offset: usize) -> bool {
        self.is_in_code(offset) || offset < self.quote_end
    }

    pub(super) fn is_in_code(&self, offset: usize) -> bool {
        self.fence.is_some() || offset < self.code_end
    }

    /// Also in indented code and HTML. These are less sure, so they hide no marker of reasoning or of a result.
    pub(super) fn quotes_call(&self, offset: usize) -> bool {
        self.is_quoted(offset) || self.is_indented || offset < self.html_end
    }

    /// Looks for the start of HTML that quotes, such as `<pre>`. It counts only if it is closed.
    pub(super) fn html(&mut self, offset: usize) {
        if offset < self.html_end || self.is_quoted(offset) {
            return;
        }
        let rest = &self.lower_case[offset..];
        for ((open, close), last_end) in HTML.into_iter().zip(self.last_html_ends) {
            let ends_name =
                |after: &str| open.starts_with("<!") || after.starts_with(['>', ' ', '\n']);
            if last_end > Some(offset) && rest.strip_prefix(open).is_some_and(ends_name) {
                self.html_end = offset + rest.find(close).unwrap_or(0);
            }
        }
    }

    pub(super) fn is_in_inline_code(&self, offset: usize) -> bool {
        offset < self.code_end
    }

    /// Whether `offset` is in a fence, and not one that was plainly left open.
    pub(super) fn is_in_closed_fence(&self, offset: usize) -> bool {
        self.fence
            .is_some_and(|fence| self.last_fences[usize::from(fence.symbol == '~')] > Some(offset))
    }

    /// The answer after reasoning starts afresh.
    pub(super) fn reset(&mut self) {
        self.fence = None;
        self.code_end = 0;
        self.quote_end = 0;
    }

    /// Looks at the start of a line, and gives the offset to go on from.
    pub(super) fn start_line(&mut self, offset: usize) -> usize {
        self.follow_indentation(offset);
        let line = &self.text[offset..];
        let is_list_marker =
            |c: char| self.fence.is_none() && (c.is_ascii_digit() || "-*+.)".contains(c));
        let content = line.trim_start_matches(|c| c == ' ' || c == '\t' || is_list_marker(c));
        let column = line.len() - content.len();
        let symbol = content.chars().next().unwrap_or_default();
        let length = if matches!(symbol, '`' | '~') {
            run_length(content, symbol)
        } else {
            0
        };
        let after = offset + column + length;
        match self.fence {
            Some(fence) => {
                let is_fence =
                    symbol == fence.symbol && length >= fence.length && column < fence.column + 4;
                // Most templates put a call right after the text, so it may touch the last fence.
                if is_fence
                    && self.text[after..].starts_with(['<', '['])
                    && !self.is_in_closed_fence(after)
                {
                    self.fence = (fence.nested > 0).then_some(fence);
                } else if let Some(label) = is_fence.then(|| self.rest_of_line(after)).flatten() {
                    self.fence = if !label.trim().is_empty() {
                        Some(Fence {
                            nested: fence.nested + 1,
                            ..fence
                        })
                    } else if fence.nested > 0 && self.is_in_closed_fence(after) {
                        Some(Fence {
                            nested: fence.nested - 1,
                            ..fence
                        })
                    } else {
                        None
                    };
                }
                return after;
            }
            None if length >= 3 && (symbol == '~' || self.rest_of_line(after).is_some()) => {
                self.reset();
                self.fence = Some(Fence {
                    symbol,
                    length,
                    column,
                    nested: 0,
                });
                return after;
            }
            // A quote goes on to the next blank line, with or without further `>`.
            None if symbol == '>' => self.quote_end = self.paragraph_end(offset),
            None => {}
        }
        offset
    }

    /// Indented code starts after prose and a blank line. After markup, indentation is only the layout of calls.
    fn follow_indentation(&mut self, offset: usize) {
        let (before, line) = self.text.split_at(offset);
        if line.trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            return;
        }
        let (prose, gap) = before.split_at(before.trim_end().len());
        let may_start =
            gap.matches('\n').count() > 1 && !prose.is_empty() && !prose.ends_with(['>', '}', ']']);
        self.is_indented =
            (line.starts_with("    ") || line.starts_with('\t')) && (self.is_indented || may_start);
    }

    /// Looks at the backticks at `offset`, and gives the offset after them.
    pub(super) fn backticks(&mut self, offset: usize) -> usize {
        let length = run_length(&self.text[offset..], '`');
        let after = offset + length;
        if self.is_in_code(offset) {
            return after;
        }
        // An escaped backtick pairs with no other.
        if length == 1 && self.text[..offset].ends_with(" \\") {
            self.code_end = after + 1;
            return after;
        }
        // Models also open a fence at the end of a sentence. In a block quote, it ends with the quote.
        let ends_line = self
            .rest_of_line(after)
            .is_some_and(|rest| !rest.trim().contains([' ', '<', '[']));
        if length >= 3 && ends_line && offset >= self.quote_end {
            self.fence = Some(Fence {
                symbol: '`',
                length,
                column: 0,
                nested: 0,
            });
            return after;
        }
        let starts = self.runs.get(&length).map_or(&[][..], Vec::as_slice);
        self.code_end =
            match next(starts, after).filter(|start| *start < self.paragraph_end(offset)) {
                Some(start) => start + length,
                // Code that is never closed still quotes what it touches.
                None => after + 1,
            };
        after
    }

    /// `None` if there is a backtick in it.
    fn rest_of_line(&self, offset: usize) -> Option<&'a str> {
        let rest = &self.text[offset..];
        let (line, after) = rest.split_at(rest.find(['\n', '`']).unwrap_or(rest.len()));
        (!after.starts_with('`')).then_some(line)
    }

    fn paragraph_end(&self, offset: usize) -> usize {
        next(&self.blank_lines, offset).unwrap_or(self.text.len())
    }
}

fn run_length(text: &str, symbol: char) -> usize {
    text.len() - text.trim_start_matches(symbol).len()
}

fn next(sorted: &[usize], from: usize) -> Option<usize> {
    sorted
        .get(sorted.partition_point(|offset| *offset < from))
        .copied()
}
