//! Limits on what is parsed. All are far above real use, and keep the time to parse linear in the size of a file.

use std::time::Duration;

use crate::{Span, SyntaxError};

/// The size of a file.
pub const FILE_BYTES: usize = 4 << 20;
/// The size of a line.
pub const LINE_BYTES: usize = 64 << 10;
/// The words on one line of a step. Quoted text is one word, however long.
pub const LINE_WORDS: usize = 200;
/// The lines that continue one step. Those past it are steps of their own.
pub const LIST_LINES: usize = 1000;
/// The words such as "in" and "next to" in one target.
pub const RELATIONS: usize = 6;
/// The number in `… 5 times`.
pub const REPEATS: usize = 200;

pub(crate) fn check_file(source: &str) -> Result<(), SyntaxError> {
    if source.len() > FILE_BYTES {
        return Err(SyntaxError::at(source, Span::default(), format!("the file is larger than {FILE_BYTES} bytes")));
    }
    Ok(())
}

/// A time of at most a year, which no deadline overflows on.
pub(crate) fn time(milliseconds: f64) -> Option<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0 * 1000.0;
    (0.0..=YEAR).contains(&milliseconds).then(|| Duration::from_millis(milliseconds.round() as u64))
}
