//! The tools of a set, numbered in declaration order through the sets that it includes, and the check at compile
//! time that a call can tell them apart.

use crate::options::Recover;
use crate::provider::{StandIn, further_stand_ins, stand_ins};
use crate::shape::Variant;
use crate::shape::repeats::{Complaint, Sieve, same};
use crate::support::names::Names;

/// The variants of a `ToolSet`.
pub struct ToolTable {
    /// Those that are not skipped.
    entries: &'static [Entry],
    /// Whether all of them are tools, so that a tool's number is its entry's.
    is_flat: bool,
}

/// One variant of a `ToolSet`.
pub enum Entry {
    /// A tool.
    Tool(&'static ToolRow),
    /// Another set, and the level of those of its tools that have none.
    Set(&'static ToolTable, Option<Recover>),
}

/// What is declared of one tool.
pub struct ToolRow {
    /// Its names, description and parameters.
    pub variant: Variant,
    /// The `title` attribute.
    pub title: Option<&'static str>,
    /// The `read_only` attribute.
    pub read_only: Option<bool>,
    /// The `destructive` attribute.
    pub destructive: Option<bool>,
    /// The `idempotent` attribute.
    pub idempotent: Option<bool>,
    /// The `open_world` attribute.
    pub open_world: Option<bool>,
}

impl Entry {
    #[inline]
    const fn len(&self) -> usize {
        match self {
            Self::Tool(_) => 1,
            Self::Set(table, _) => table.len(),
        }
    }
}

impl ToolTable {
    /// The table of these variants.
    pub const fn new(entries: &'static [Entry]) -> Self {
        let mut rest = entries;
        while let [Entry::Tool(_), others @ ..] = rest {
            rest = others;
        }
        Self {
            entries,
            is_flat: rest.is_empty(),
        }
    }

    #[inline]
    const fn len(&self) -> usize {
        if self.is_flat {
            return self.entries.len();
        }
        let mut len = 0;
        let mut entries = self.entries;
        while let [entry, rest @ ..] = entries {
            len += entry.len();
            entries = rest;
        }
        len
    }

    /// The entry that holds a tool, and the tool's number there. In `{A, Files({B, C}), D}`, tool 2 is `(1, 1)`.
    #[inline]
    pub fn locate(&self, mut index: usize) -> (usize, usize) {
        if self.is_flat {
            return (index, 0);
        }
        let mut entry = 0;
        while let Some(rest) = self
            .entries
            .get(entry)
            .and_then(|entry| index.checked_sub(entry.len()))
        {
            entry += 1;
            index = rest;
        }
        (entry, index)
    }

    /// A tool, and the level that the nearest set around its own gives it.
    #[inline]
    pub(super) fn tool(&self, index: usize) -> (&'static ToolRow, Option<Recover>) {
        let (entry, index) = self.locate(index);
        match self.entries[entry] {
            Entry::Tool(row) => (row, None),
            Entry::Set(table, outer) => {
                let (row, inner) = table.tool(index);
                (row, inner.or(outer))
            }
        }
    }

    /// The number of the first tool that passes `test`.
    fn position(&self, test: &impl Fn(&Variant) -> bool) -> Option<usize> {
        let mut before = 0;
        for entry in self.entries {
            let found = match entry {
                Entry::Tool(row) => test(&row.variant).then_some(0),
                Entry::Set(table, _) => table.position(test),
            };
            match found {
                Some(index) => return Some(before + index),
                None => before += entry.len(),
            }
        }
        None
    }
}

impl Names for ToolTable {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn name(&self, index: usize) -> &str {
        self.tool(index).0.variant.name
    }

    fn aliases(&self, index: usize) -> &[&str] {
        self.tool(index).0.variant.aliases
    }

    /// A stand-in is a name that the model was told, so reading it is no recovery.
    #[inline]
    fn find(&self, written: &str) -> Option<usize> {
        self.position(&|tool| tool.name == written || tool.aliases.contains(&written))
            .or_else(|| {
                self.position(&|tool| {
                    stand_ins(tool.name)
                        .iter()
                        .any(|stand_in| stand_in == written)
                })
            })
            .or_else(|| {
                self.position(&|tool| {
                    further_stand_ins(tool.name)
                        .iter()
                        .any(|other| other == written)
                })
            })
    }
}

impl ToolTable {
    /// The error for two tools, included ones too, that share a name or a stand-in.
    pub const fn clash(&self) -> Option<Complaint> {
        let mut sieve = Sieve::EMPTY;
        self.first_clash(self, &mut sieve)
    }

    const fn first_clash(&self, whole: &Self, sieve: &mut Sieve) -> Option<Complaint> {
        let mut entries = self.entries;
        while let [entry, rest @ ..] = entries {
            let clash = match entry {
                Entry::Tool(row) => whole.clash_with(&row.variant, sieve),
                Entry::Set(table, _) => table.first_clash(whole, sieve),
            };
            if clash.is_some() {
                return clash;
            }
            entries = rest;
        }
        None
    }

    const fn clash_with(&self, tool: &Variant, sieve: &mut Sieve) -> Option<Complaint> {
        let mut number = 0;
        // `notes.search` and `notes_search` clash, because OpenAI is told both as `notes_search`.
        while let Some(spelling) = spelling(tool, number) {
            let name = spelling.as_bytes();
            // A tool's stand-ins are often all the same.
            if !is_called(tool, name, number)
                && sieve.may_repeat(name)
                && self.count_called(name) > 1
            {
                let advice = b"\", at least for some provider; `rename` one of them";
                return Some(Complaint::new(&[
                    b"two tools would be called \"",
                    name,
                    advice,
                ]));
            }
            number += 1;
        }
        None
    }

    const fn count_called(&self, name: &[u8]) -> usize {
        let mut count = 0;
        let mut entries = self.entries;
        while let [entry, rest @ ..] = entries {
            count += match entry {
                Entry::Tool(row) => is_called(&row.variant, name, usize::MAX) as usize,
                Entry::Set(table, _) => table.count_called(name),
            };
            entries = rest;
        }
        count
    }
}

/// The names that a tool is called by: its aliases, and then what each provider is told.
const fn spelling(tool: &Variant, number: usize) -> Option<StandIn> {
    match number.checked_sub(tool.aliases.len()) {
        None => StandIn::nth(tool.aliases[number], 0),
        Some(number) => StandIn::nth(tool.name, number),
    }
}

/// Whether `name` is among the first spellings of a tool.
const fn is_called(tool: &Variant, name: &[u8], spellings: usize) -> bool {
    let mut number = 0;
    while number < spellings
        && let Some(spelling) = spelling(tool, number)
    {
        if same(spelling.as_bytes(), name) {
            return true;
        }
        number += 1;
    }
    false
}
