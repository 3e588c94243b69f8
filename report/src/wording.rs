//! The words and figures that several formats share.

use std::time::Duration;

use flow_engine::event::{Failure, FlowResult, Totals};

pub(crate) fn seconds(duration: Duration) -> String {
    match duration.as_millis() {
        milliseconds @ ..1000 => format!("{milliseconds} ms"),
        _ => format!("{:.1} s", duration.as_secs_f64()),
    }
}

/// Text from a flow or a screen, with no line break or escape code.
pub(crate) fn one_line(text: &str) -> String {
    text.split(char::is_control).map(str::trim).filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Shows each control character but the line feed and the tab as its symbol, such as `␛`. XML can't hold most of them.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' => c,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// The counts that are not zero, each with its word.
pub(crate) fn counts(totals: Totals) -> impl Iterator<Item = (usize, &'static str)> {
    [(totals.passed, "passed"), (totals.flaky, "flaky"), (totals.failed, "failed"), (totals.skipped, "skipped")]
        .into_iter()
        .filter(|count| count.0 > 0)
}

/// The failures of the attempts before the last.
pub(crate) fn earlier_failures(result: &FlowResult) -> impl Iterator<Item = &Failure> {
    result.earlier_attempts.iter().filter_map(|attempt| attempt.failure.as_ref())
}
