//! Tries to read a JSON value at a bracket.

use crate::json::{Cursor, Fault};

/// What counts as a JSON value in a text.
#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    /// Without arrays, `[[8]]` is four symbols and a number.
    pub(crate) arrays: bool,
    pub(crate) lenient: bool,
    pub(crate) max_depth: usize,
}

/// A fault and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Breakage {
    pub(crate) fault: Fault,
    pub(crate) offset: usize,
}

impl Grammar {
    /// The end of the valid value at `start`.
    pub(crate) fn value_end(self, text: &str, start: usize) -> Result<usize, Breakage> {
        let mut cursor = Cursor::new(text, start).lenient(self.lenient);
        match cursor.skip(self.max_depth) {
            Ok(()) => Ok(cursor.position()),
            Err(fault) => Err(Breakage {
                fault,
                offset: cursor.position(),
            }),
        }
    }
}

/// Tries the brackets of one text from left to right, in linear time altogether.
#[derive(Clone, Copy)]
pub(super) struct Attempts {
    grammar: Grammar,
    /// The offsets that the two farthest failed attempts reached, the nearer first.
    ///
    /// A bracket before only one of them is still tried, since it may be in what only looked like a string, as in
    /// `a [" b {"n": 1}`. A bracket before both is part of a broken value.
    failed_to: [usize; 2],
}

impl Attempts {
    pub(super) fn new(grammar: Grammar) -> Self {
        Self {
            grammar,
            failed_to: [0; 2],
        }
    }

    /// Gives `None` if there is nothing to try at `start`.
    pub(super) fn value_end(
        &mut self,
        text: &str,
        start: usize,
    ) -> Option<Result<usize, Breakage>> {
        let opener = text.as_bytes()[start];
        let opens_value = opener == b'{' || (opener == b'[' && self.grammar.arrays);
        if !opens_value || start < self.failed_to[0] {
            return None;
        }
        let outcome = self.grammar.value_end(text, start);
        if let Err(breakage) = outcome {
            let farthest = self.failed_to[1];
            self.failed_to = [breakage.offset.min(farthest), breakage.offset.max(farthest)];
        }
        Some(outcome)
    }
}
