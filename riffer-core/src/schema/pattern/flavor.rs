//! What `\d`, `\w` and `\b` mean, which depends on the language that runs a pattern.

/// The members of `\d` and of `\w`, in the syntax of the `regex` crate.
pub(super) struct Flavor {
    digit: &'static str,
    word: &'static str,
}

/// JSON Schema's own, which knows only ASCII.
pub(super) const ECMA: Flavor = Flavor {
    digit: "0-9",
    word: "0-9A-Za-z_",
};

const PYTHON: Flavor = Flavor {
    digit: r"\d",
    word: r"\p{L}\p{N}_",
};

/// That of Rust and pydantic, where a word also holds marks, such as Hindi's vowels.
const UNICODE: Flavor = Flavor {
    digit: r"\d",
    word: r"\w",
};

/// They all agree on ASCII.
pub(super) const FLAVORS: [Flavor; 3] = [ECMA, UNICODE, PYTHON];

impl Flavor {
    /// Writes each `\d`, `\w` and their opposites as a class. `\b` and `\B` become those of ASCII.
    pub(super) fn spell_out(&self, mut rest: &str) -> String {
        let Self { digit, word } = self;
        let mut spelled = String::new();
        while let Some((before, escape)) = rest.split_once('\\') {
            // The name in `\b{start}` is part of the escape.
            let is_named = escape.starts_with("b{s") || escape.starts_with("b{e");
            let len = match escape.find(|c| !is_named || c == '}') {
                Some(last) => escape.ceil_char_boundary(last + 1),
                None => 0,
            };
            let (name, after) = escape.split_at(len);
            spelled += before;
            spelled += &match name {
                "d" => format!("[{digit}]"),
                "D" => format!("[^{digit}]"),
                "w" => format!("[{word}]"),
                "W" => format!("[^{word}]"),
                _ if name.starts_with(['b', 'B']) => format!(r"(?-u:\{name})"),
                _ => format!(r"\{name}"),
            };
            rest = after;
        }
        spelled + rest
    }
}
