//! Lines over pipes, in bounded memory.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

/// A longer line, with its line break, is passed on unread.
pub const MAX_LINE: usize = 64 << 20;
/// What a pipe holds on Linux.
const BUFFER: usize = 64 << 10;

pub struct Reader<R> {
    input: BufReader<R>,
    line: Vec<u8>,
}

pub enum Line<'a> {
    /// With its line break, which only the last line can lack.
    Whole(&'a [u8]),
    TooLong(LongLine<'a>),
}

/// A line of which only the start has been read.
pub struct LongLine<'a> {
    pub start: &'a [u8],
    rest: &'a mut dyn BufRead,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER, input),
            line: Vec::new(),
        }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        self.line.shrink_to(BUFFER);
        Ok(
            match self
                .input
                .by_ref()
                .take(MAX_LINE as u64)
                .read_until(b'\n', &mut self.line)?
            {
                0 => None,
                MAX_LINE if !self.line.ends_with(b"\n") => Some(Line::TooLong(LongLine {
                    start: &self.line,
                    rest: &mut self.input,
                })),
                _ => Some(Line::Whole(&self.line)),
            },
        )
    }
}

impl LongLine<'_> {
    pub fn discard(self) -> io::Result<()> {
        self.rest.skip_until(b'\n').map(drop)
    }
}

/// A pipe that several threads write to, a whole line at a time.
pub struct Writer {
    pipe: Mutex<Pipe>,
    lines: AtomicU64,
}

struct Pipe {
    /// `None` once it is closed.
    output: Option<Box<dyn Write + Send>>,
    lacks_line_break: bool,
}

impl Writer {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        let pipe = Pipe {
            output: Some(Box::new(output)),
            lacks_line_break: false,
        };
        Self {
            pipe: Mutex::new(pipe),
            lines: AtomicU64::new(0),
        }
    }

    pub fn write(&self, line: &[u8]) -> io::Result<()> {
        self.start_line()?.write(line)
    }

    pub fn copy(&self, line: LongLine<'_>) -> io::Result<()> {
        let mut pipe = self.start_line()?;
        pipe.write(line.start)?;
        let mut piece = Vec::new();
        while pipe.lacks_line_break
            && line
                .rest
                .take(BUFFER as u64)
                .read_until(b'\n', &mut piece)?
                > 0
        {
            pipe.write(&piece)?;
            piece.clear();
        }
        Ok(())
    }

    /// Closes the pipe, unless a line is on its way.
    pub fn try_close(&self) {
        if let Ok(mut pipe) = self.pipe.try_lock() {
            pipe.output = None;
        }
    }

    /// Whether a line is on its way.
    pub fn is_busy(&self) -> bool {
        self.pipe.try_lock().is_err()
    }

    /// How many lines have been begun.
    pub fn lines(&self) -> u64 {
        self.lines.load(Ordering::Relaxed)
    }

    fn start_line(&self) -> io::Result<MutexGuard<'_, Pipe>> {
        let mut pipe = self.pipe.lock().expect("writing does not panic");
        self.lines.fetch_add(1, Ordering::Relaxed);
        if pipe.lacks_line_break {
            pipe.write(b"\n")?;
        }
        Ok(pipe)
    }
}

impl Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let output = self.output.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        output.write_all(bytes)?;
        self.lacks_line_break = !bytes.ends_with(b"\n");
        output.flush()
    }
}
