//! Tells whether a place in prose is inside quotation marks or code.

/// Follows a text from left to right, so that all the questions about it together cost one pass.
#[derive(Default)]
pub(crate) struct Quotes {
    read_to: usize,
    /// The character that would close the quotation which is open on the current line.
    closer: Option<char>,
    in_fence: bool,
    /// The answers to the two look-aheads, and up to where each still holds.
    closes_on_line: Option<(usize, bool)>,
    fence_closes: Option<(usize, bool)>,
}

const FENCE: &str = "```";

impl Quotes {
    /// Forgets what is open and goes on from `at`.
    pub(super) fn restart(&mut self, at: usize) {
        (self.read_to, self.closer, self.in_fence) = (at, None, false);
    }

    /// The character that would close the quotation open at `at`, which must not be before an earlier question.
    fn closer_at(&mut self, text: &str, at: usize) -> Option<char> {
        while self.read_to < at {
            let (before, rest) = text.split_at(self.read_to);
            let mut chars = rest.chars();
            let Some(c) = chars.next() else { break };
            self.read_to += c.len_utf8();
            let after_word = || before.ends_with(|c: char| c.is_ascii_alphanumeric());
            match c {
                '\n' => self.closer = None,
                '`' if rest.starts_with(FENCE) => {
                    self.in_fence ^= self.closer.is_none();
                    self.read_to += rest.len() - rest.trim_start_matches('`').len() - 1;
                }
                '\\' if chars.next().is_some_and(|next| matches!(next, '"' | '\\')) => self.read_to += 1,
                '\'' if self.closer == Some(c) && after_word() && chars.next().is_some_and(char::is_alphabetic) => {}
                _ if self.closer == Some(c) => self.closer = None,
                _ if self.closer.is_some() => {}
                '"' | '\'' if !after_word() => self.closer = Some(c),
                '`' => self.closer = Some(c),
                '“' => self.closer = Some('”'),
                '「' => self.closer = Some('」'),
                _ => {}
            }
        }
        self.closer
    }

    /// Whether the bracket at `at` is the last thing inside a quotation, as in `the "{" character`.
    pub(crate) fn ends_with_bracket(&mut self, text: &str, at: usize) -> bool {
        let ends_word = |c: char| c.is_whitespace() || ",.;:!?)、。".contains(c);
        let after = self.closer_at(text, at).and_then(|closer| text[at + 1..].strip_prefix(closer));
        after.is_some_and(|after| after.is_empty() || after.starts_with(ends_word))
    }

    /// Whether `at` is in a quotation that closes on its line, or in a code fence that closes.
    pub(super) fn contains(&mut self, text: &str, at: usize) -> bool {
        let rest = &text[at..];
        if let Some(closer) = self.closer_at(text, at) {
            return cached(&mut self.closes_on_line, at, || {
                let stop = rest.find([closer, '\n']).unwrap_or(rest.len());
                (stop, rest[stop..].starts_with(closer))
            });
        }
        self.in_fence
            && cached(&mut self.fence_closes, at, || {
                let stop = rest.find(FENCE).unwrap_or(rest.len());
                // A fence that names a language, or has JSON after it, opens a block and closes none.
                let after = rest[stop..].strip_prefix(FENCE).map(|after| after.trim_start_matches('`'));
                let opens =
                    |after: &str| after.starts_with(char::is_alphabetic) || after.trim_start().starts_with(['{', '[']);
                (stop, after.is_some_and(|after| !opens(after)))
            })
    }
}

/// `look` gives how far ahead it had to go, and its answer.
fn cached(cache: &mut Option<(usize, bool)>, at: usize, look: impl FnOnce() -> (usize, bool)) -> bool {
    if let Some((until, answer)) = *cache
        && at <= until
    {
        return answer;
    }
    let (distance, answer) = look();
    *cache = Some((at + distance, answer));
    answer
}
