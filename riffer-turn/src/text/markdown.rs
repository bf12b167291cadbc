//! Follows the Markdown that quotes a call: fences, inline code, block quotes and HTML.
//!
//! It sees only the prose, since a fence inside a call's value is data. In doubt it says that text is quoted.

use riffer_runtime::__private::FENCES;

/// In lower case. An element's name may be followed by attributes.
const HTML: [(&str, &str); 11] = [
    ("<code", "</code>"),
    ("<pre", "</pre>"),
    ("<blockquote", "</blockquote>"),
    ("<q", "</q>"),
    ("<document", "</document>"),
    ("<example", "</example>"),
    ("<samp", "</samp>"),
    ("<script", "</script>"),
    ("<textarea", "</textarea>"),
    ("<!--", "-->"),
    ("<![cdata[", "]]>"),
];

#[derive(Default)]
pub(super) struct Markdown<'a> {
    text: &'a str,
    lower_case: String,
    /// Where the last three backticks, and the last three tildes, start.
    last_fences: [Option<usize>; 2],
    fence: Option<Fence>,
    /// The fence that closed last, and where.
    closed: Option<(Fence, usize)>,
    /// Where a fence seemed to close, if that may as well have opened one inside it.
    pub(super) doubtful_end: Option<usize>,
    /// The length of the backticks that opened inline code on this line.
    inline_code: Option<usize>,
    in_block_quote: bool,
    /// Where each of `HTML` closes for the last time.
    last_html_ends: [Option<usize>; HTML.len()],
    html_end: usize,
}

#[derive(Clone, Copy)]
struct Fence {
    symbol: char,
    length: usize,
    column: usize,
    holds_markdown: bool,
    /// The fences that are open inside it. Models nest them without making the outer one longer.
    nested: usize,
}

impl<'a> Markdown<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let lower_case = text.to_ascii_lowercase();
        let last = |marker: &str| memchr::memmem::rfind(lower_case.as_bytes(), marker.as_bytes());
        Self {
            text,
            last_fences: FENCES.map(last),
            last_html_ends: HTML.map(|(_, close)| last(close)),
            lower_case,
            ..Self::default()
        }
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.is_in_fence() || self.is_in_inline_code() || self.in_block_quote
    }

    /// Also in HTML. That is less sure, so it hides no marker of reasoning or of a result.
    pub(super) fn quotes_call(&self, offset: usize) -> bool {
        self.is_quoted() || offset < self.html_end
    }

    pub(super) fn is_in_fence(&self) -> bool {
        self.fence.is_some()
    }

    pub(super) fn is_in_inline_code(&self) -> bool {
        self.inline_code.is_some()
    }

    /// Whether `offset` is in a fence, and not one that was plainly left open.
    pub(super) fn is_in_closed_fence(&self, offset: usize) -> bool {
        self.fence
            .is_some_and(|fence| self.last_fences[usize::from(fence.symbol == '~')] > Some(offset))
    }

    /// Looks for the start of HTML that quotes, such as `<pre>`. It counts only if it is closed.
    pub(super) fn html(&mut self, offset: usize) {
        if self.quotes_call(offset) {
            return;
        }
        let rest = &self.lower_case[offset..];
        for ((open, close), last_end) in HTML.into_iter().zip(self.last_html_ends) {
            let ends_name = |after: &str| {
                open.starts_with("<!") || after.starts_with(|c: char| c == '>' || c.is_whitespace())
            };
            if last_end > Some(offset) && rest.strip_prefix(open).is_some_and(ends_name) {
                self.html_end = offset + rest.find(close).unwrap_or(0);
            }
        }
    }

    /// The answer after reasoning starts afresh.
    pub(super) fn reset(&mut self) {
        self.fence = None;
        self.closed = None;
        self.in_block_quote = false;
    }

    /// Looks at the start of a line, and gives the offset to go on from.
    pub(super) fn start_line(&mut self, offset: usize) -> usize {
        self.inline_code = None;
        let line = &self.text[offset..];
        let is_list_marker =
            |c: char| self.fence.is_none() && (c.is_ascii_digit() || "-*+.)".contains(c));
        let content = line.trim_start_matches(|c| is_space(c) || is_list_marker(c));
        let column = line.len() - content.len();
        let symbol = content.chars().next().unwrap_or_default();
        let length = match symbol {
            '`' | '~' => run_length(content, symbol),
            _ => 0,
        };
        let after = offset + column + length;
        match self.fence {
            Some(fence) => {
                if symbol == fence.symbol && length >= fence.length && column < fence.column + 4 {
                    self.fence_in_fence(fence, after);
                }
                return after;
            }
            None if length >= 3 && (symbol == '~' || self.rest_of_line(after).is_some()) => {
                self.open_fence(symbol, length, column, after);
                return after;
            }
            // A quote goes on to the next blank line, with or without further `>`.
            None if symbol == '>' && !line[..column].ends_with("--") => self.in_block_quote = true,
            None => self.in_block_quote &= !line.trim_start_matches(is_space).starts_with('\n'),
        }
        offset
    }

    fn open_fence(&mut self, symbol: char, length: usize, column: usize, after: usize) {
        let label = self.rest_of_line(after).unwrap_or_default().trim();
        let is_empty = run_length(self.text[after..].trim_start(), symbol) >= length;
        if let Some((outer, end)) = self.closed.take()
            && label.is_empty()
            && (outer.holds_markdown || is_empty)
        {
            self.doubtful_end = Some(end);
        }
        self.in_block_quote = false;
        self.fence = Some(Fence {
            symbol,
            length,
            column,
            holds_markdown: matches!(label, "md" | "markdown") || self.doubtful_end.is_some(),
            nested: 0,
        });
    }

    fn fence_in_fence(&mut self, mut fence: Fence, after: usize) {
        let is_last = !self.is_in_closed_fence(after);
        // Most templates put a call right after the text, so it may touch the last fence.
        if is_last && self.text[after..].starts_with(['<', '[']) {
            self.fence = (fence.nested > 0).then_some(fence);
            return;
        }
        match self.rest_of_line(after).map(str::trim) {
            None => {}
            Some("") if fence.nested == 0 || is_last => {
                self.closed = self.fence.take().map(|fence| (fence, after));
                return;
            }
            Some("") => fence.nested -= 1,
            Some(_) => fence.nested += 1,
        }
        self.fence = Some(fence);
    }

    /// Looks at the backticks at `offset`, and gives the offset after them.
    pub(super) fn backticks(&mut self, offset: usize) -> usize {
        let length = run_length(&self.text[offset..], '`');
        let after = offset + length;
        if self.is_in_fence() || self.is_in_inline_code() {
            self.inline_code.take_if(|opener| *opener == length);
            return after;
        }
        // Models also open a fence at the end of a sentence. In a block quote, it ends with the quote.
        let ends_line = self
            .rest_of_line(after)
            .is_some_and(|rest| !rest.trim().contains([' ', '<', '[']));
        if length >= 3 && ends_line && !self.in_block_quote {
            self.open_fence('`', length, 0, after);
        } else {
            self.inline_code = Some(length);
        }
        after
    }

    /// `None` if there is a backtick in it.
    pub(super) fn rest_of_line(&self, offset: usize) -> Option<&'a str> {
        let rest = &self.text[offset..];
        let (line, after) = rest.split_at(rest.find(['\n', '`']).unwrap_or(rest.len()));
        (!after.starts_with('`')).then_some(line)
    }
}

/// White space within a line, or a byte-order mark.
pub(super) fn is_space(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || c == '\u{feff}')
}

fn run_length(text: &str, symbol: char) -> usize {
    text.len() - text.trim_start_matches(symbol).len()
}
