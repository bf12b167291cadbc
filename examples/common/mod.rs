//! Input and exit codes for the examples.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::process::ExitCode;

use riffer_runtime::serde_json::{self, Value};

/// What is wrong with one line, or a failure to write, which ends the run.
pub enum Failure {
    Line(&'static str),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// The command line. Unlike `std::env::args`, it does not panic on what is not UTF-8.
pub fn arguments() -> Vec<String> {
    std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect()
}

/// A file, or standard input for `-`.
pub fn open(path: &str) -> io::Result<Box<dyn BufRead>> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{path}: {error}"));
    let mut input: Box<dyn BufRead> = match path {
        "-" => Box::new(io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(path).map_err(named)?)),
    };
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, _, ..] | [_, 0, ..] =
        input.fill_buf().map_err(named)?
    {
        return Err(named(io::Error::other("this is UTF-16; save it as UTF-8")));
    }
    Ok(input)
}

/// Calls `handle` with each line's number and value, from a file or from standard input for `-`.
///
/// A bad line is reported and the rest still run. Gives the number of bad lines.
pub fn for_each_line(
    path: &str,
    mut handle: impl FnMut(usize, Value) -> Result<(), Failure>,
) -> io::Result<usize> {
    let mut bad_lines = 0;
    for (line, number) in open(path)?.split(b'\n').zip(1..) {
        let line = line?;
        let complaint = match std::str::from_utf8(&line)
            .map(|line| line.trim_start_matches('\u{feff}').trim())
        {
            Ok("") => continue,
            Ok(line) => match serde_json::from_str(line).map(|value| handle(number, value)) {
                Ok(Ok(())) => continue,
                Ok(Err(Failure::Output(error))) => return Err(error),
                Ok(Err(Failure::Line(complaint))) => complaint.to_owned(),
                Err(error) => {
                    format!(
                        "not one JSON value: {}",
                        error.to_string().replace(" at line 1 column", " at column")
                    )
                }
            },
            Err(_) => "not UTF-8; save the file as UTF-8".to_owned(),
        };
        eprintln!("line {number}: {complaint}");
        bad_lines += 1;
    }
    Ok(bad_lines)
}

/// 0 if all went well, 1 after bad lines, and 2 if the run could not go on.
pub fn exit_code(bad_lines: io::Result<usize>) -> ExitCode {
    match bad_lines {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
