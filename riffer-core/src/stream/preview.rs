//! Collects deltas, within the size limit, and passes them through the scanner to the draft.

use std::fmt;

use serde::{Serialize, Serializer};

use super::draft::{Draft, Event};
use crate::input::Input;
use crate::json::{Backslashes, Fault, Scanner};
use crate::options::Options;

/// The arguments of one call, while they stream.
///
/// Nothing shown is ever taken back: half a number, literal, key, escape or surrogate pair is held. The events stop at
/// a syntax error, a limit or a repeated key.
///
/// `Serialize` gives the value so far, for display, and `null` before it starts. `Debug` shows no value, because
/// arguments may be secret.
///
/// ```
/// use riffer_runtime::stream::{Event, Preview};
/// use riffer_runtime::{Options, ToolParams, serde_json::json};
///
/// #[derive(Debug, ToolParams)]
/// struct Say {
///     text: String,
///     volume: u8,
/// }
///
/// let options = Options::new();
/// let mut preview = Preview::new(&options);
/// let mut shown = String::new();
/// for delta in [r#"{"text": "Hel"#, r#"lo", "volume": 1"#] {
///     preview.push(delta, |event| {
///         if let Event::Text { text, .. } = event {
///             shown.push_str(text);
///         }
///     });
/// }
/// assert_eq!(shown, "Hello");
/// assert_eq!(json!(preview), json!({"text": "Hello"}));
/// let error = Say::from_input(&preview, &options).unwrap_err();
/// assert_eq!(error.to_string(), "arguments: JSON is cut off before its end");
///
/// preview.push("1}", |_| {});
/// assert_eq!(Say::from_input(&preview, &options)?.value.volume, 11);
/// # Ok::<(), riffer_runtime::Error>(())
/// ```
pub struct Preview {
    text: String,
    max_bytes: usize,
    /// `None` once the events have stopped.
    scanner: Option<Scanner>,
    /// At `Lossless`, whether the backslashes are escapes or raw, and the offset up to which that is known. The scanner
    /// is given the text only up to there.
    backslashes: Option<(Backslashes, usize)>,
    draft: Draft,
}

impl Preview {
    /// An empty preview with the limits and the syntax recoveries of `options`. Give the final reading the same ones.
    pub fn new(options: &Options) -> Self {
        let is_lenient = options.recover.repairs_syntax();
        let scanner = Scanner::new(options.max_depth, is_lenient);
        let backslashes = is_lenient.then(Default::default);
        Self {
            text: String::new(),
            max_bytes: options.max_bytes,
            scanner: Some(scanner),
            backslashes,
            draft: Draft::new(),
        }
    }

    /// Adds the next piece of text, and calls `on` for each event that it brings.
    ///
    /// The events do not depend on where the pieces are cut, apart from how [`Event::Text`] is split.
    pub fn push(&mut self, delta: &str, mut on: impl FnMut(Event<'_>)) {
        self.advance(delta, &mut on);
    }

    /// All that was pushed. Past the size limit only one more character is kept, which is enough for the final
    /// reading to report that limit.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the events have stopped, at a syntax error, a limit or a repeated key. The final reading says why.
    pub fn is_stopped(&self) -> bool {
        self.scanner.is_none()
    }

    fn advance(&mut self, delta: &str, on: &mut dyn FnMut(Event<'_>)) {
        let Some(room) = self.max_bytes.checked_sub(self.text.len()) else {
            return;
        };
        if delta.len() <= room {
            return self.scan(delta, on);
        }
        let (within, beyond) = delta.split_at(delta.floor_char_boundary(room));
        self.scan(within, on);
        // One character past the limit makes the final reading report it.
        if let Some(first_beyond) = beyond.chars().next() {
            self.text.push(first_beyond);
        }
        self.scanner = None;
    }

    fn scan(&mut self, delta: &str, on: &mut dyn FnMut(Event<'_>)) {
        let start = self.text.len();
        self.text.push_str(delta);
        let Some(scanner) = &mut self.scanner else {
            return;
        };
        let mut settled = self.text.as_str();
        let mut is_mixed = false;
        if let Some((backslashes, end)) = &mut self.backslashes {
            *end += backslashes.advance(&self.text[*end..]);
            settled = &self.text[..*end];
            is_mixed = *backslashes == Backslashes::Mixed;
        }
        if scanner.pass_plain(start, delta) {
            self.draft.decoded.push_str(delta);
            return self.draft.text(false, on);
        }
        loop {
            match scanner
                .next(settled, &mut self.draft.decoded)
                .map(|token| self.draft.add(token, on))
            {
                Ok(flow) if flow.is_continue() => {}
                // The scanner waits for more text. After `"C:\Work\temp` none can help: the backslashes are mixed.
                Err(Fault::Truncated) if !is_mixed => return,
                Ok(_) | Err(_) => break,
            }
        }
        self.scanner = None;
    }
}

/// Reads the preview's [`text`](Preview::text), never the value so far.
impl<'a> From<&'a Preview> for Input<'a> {
    fn from(preview: &'a Preview) -> Self {
        Self::Json(preview.text())
    }
}

impl Serialize for Preview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.draft.serialize(serializer)
    }
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stopped = self.is_stopped();
        f.debug_struct("Preview")
            .field("bytes", &self.text.len())
            .field("stopped", &stopped)
            .finish_non_exhaustive()
    }
}
