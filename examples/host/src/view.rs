//! What the user sees. All of it goes through `terminal`, where a model's text stays text.

use example_support::terminal::{indented, show};
use riffer_runtime::stream::Event;
use riffer_turn::{Tokens, TurnEvent};

/// Shows one turn while it streams: its text, and each string of its calls.
#[derive(Default)]
pub struct Progress {
    /// What the last piece belonged to.
    label: String,
}

impl Progress {
    pub fn show(&mut self, event: TurnEvent<'_>) {
        match event {
            TurnEvent::Text(text) => self.piece("|".into(), text),
            TurnEvent::Call { name, .. } => {
                self.label.clear();
                self.piece(">".into(), name);
            }
            TurnEvent::Arguments {
                event: Event::Text { path, text },
                ..
            } => {
                self.piece(format!("  {path}:"), text);
            }
            _ => {}
        }
    }

    fn piece(&mut self, label: String, text: &str) {
        if self.label != label {
            show(&format!("\n{label} "));
            self.label = label;
        }
        // Further lines go below the labels, which are themselves indented.
        show(&indented(&indented(text)));
    }
}

pub fn tokens(tokens: Tokens) {
    let Tokens { input, output, .. } = tokens;
    show(&format!("\nTokens in all: {input} in, {output} out\n"));
}

pub fn question(number: u32, call: &str) {
    show(&format!("Question {number}: may this run? {call}\n"));
    show(&format!(
        "Answer with `approve SESSION {number}` or `deny SESSION {number}`.\n"
    ));
}

pub fn report(summary: &str, changed: &[String]) {
    show(&format!(
        "Done: {}\nChanged: {changed:?}\n",
        indented(summary)
    ));
}
