//! Splits a file into records: a line of JSON Lines, or the lines of one pretty-printed value.

use std::io::{self, BufRead};

use riffer_runtime::serde_json::{Deserializer, value::RawValue};

use crate::raw::Raw;

pub struct Record {
    first_line: usize,
    /// Where each line starts in `bytes`.
    line_starts: Vec<usize>,
    bytes: Vec<u8>,
    /// How many brackets are open.
    depth: isize,
    /// Whether the first line shows that the file is not JSON Lines: it is `{`, or opens an array.
    pretty: bool,
}

/// Hands on each record as soon as its last line has been read.
pub fn for_each(
    input: impl BufRead,
    mut handle: impl FnMut(&Record) -> io::Result<()>,
) -> io::Result<()> {
    let mut open: Option<Record> = None;
    for (line, number) in input.split(b'\n').zip(1..) {
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        // In JSON Lines, a line that is cut off must not take the next one with it.
        if let Some(cut_off) = open.take_if(|record| !record.pretty && line.starts_with(b"{")) {
            handle(&cut_off)?;
        }
        let record = open.get_or_insert_with(|| Record::new(number, line));
        let in_string = record.add(line);
        if let Some(record) =
            open.take_if(|record| record.depth <= 0 || (in_string && !record.pretty))
        {
            handle(&record)?;
        }
    }
    open.map_or(Ok(()), |record| handle(&record))
}

impl Record {
    fn new(first_line: usize, line: &[u8]) -> Self {
        let pretty = matches!(line.trim_ascii(), [b'{'] | [b'[', ..]);
        Self {
            first_line,
            line_starts: Vec::new(),
            bytes: Vec::new(),
            depth: 0,
            pretty,
        }
    }

    /// Says whether the line ends inside a string.
    fn add(&mut self, line: &[u8]) -> bool {
        self.bytes
            .extend((!self.line_starts.is_empty()).then_some(b'\n'));
        self.line_starts.push(self.bytes.len());
        self.bytes.extend(line.trim_ascii_end());
        let mut bytes = line.iter();
        let mut in_string = false;
        while let Some(byte) = bytes.next() {
            match (byte, in_string) {
                (b'"', _) => in_string = !in_string,
                (b'\\', true) => _ = bytes.next(),
                (b'{' | b'[', false) => self.depth += 1,
                (b'}' | b']', false) => self.depth -= 1,
                _ => {}
            }
        }
        in_string
    }

    /// All of the record's values or none of them, so that no part of a broken one is taken for a call.
    pub fn values(&self) -> Result<Vec<Raw<'_>>, String> {
        let text = str::from_utf8(&self.bytes)
            .map_err(|_| self.complaint("not UTF-8; save the file as UTF-8"))?;
        let values = Deserializer::from_str(text.trim_end()).into_iter::<&RawValue>();
        values
            .map(|value| value.map(|value| Raw(value.get())))
            .collect::<Result<_, _>>()
            .map_err(|error| {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                let line = self.first_line + error.line() - 1;
                self.complaint(&format!(
                    "not JSON: {cause} at line {line} column {}",
                    error.column()
                ))
            })
    }

    /// The line of the file on which one of the record's values, or a part of one, starts.
    pub fn line_of(&self, value: Raw<'_>) -> usize {
        let offset = value.offset_in(&self.bytes);
        self.first_line + self.line_starts.partition_point(|start| *start <= offset) - 1
    }

    fn complaint(&self, cause: &str) -> String {
        let length = self.bytes.trim_ascii_end().len();
        match self.line_starts.partition_point(|start| *start < length) {
            0 | 1 => format!("line {}: {cause}", self.first_line),
            lines => format!(
                "lines {} to {}: {cause}",
                self.first_line,
                self.first_line + lines - 1
            ),
        }
    }
}
