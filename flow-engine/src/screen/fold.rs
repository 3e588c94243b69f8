//! Folds the differences between texts that a reader can't see.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The no-break space inside `1 234,50`. It reads as a space, but doesn't part two numbers.
pub(crate) const DIGIT_GAP: char = '\u{202f}';

/// The text with one kind of space, quote mark and minus, no invisible marks, and in one normal form.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    push_folded(&mut folded, text);
    folded.truncate(folded.trim_end().len());
    folded
}

pub(super) fn push_folded(folded: &mut String, text: &str) {
    if text.is_ascii() {
        return text.chars().for_each(|c| push_char(folded, c));
    }
    let text = if is_nfc(text) { Cow::from(text) } else { text.nfc().collect() };
    for (at, c) in text.char_indices() {
        if groups_digits(&text, at, c) { folded.push(DIGIT_GAP) } else { push_char(folded, c) }
    }
}

fn groups_digits(text: &str, at: usize, c: char) -> bool {
    let digits_after = || text[at + c.len_utf8()..].chars().take_while(char::is_ascii_digit).count();
    matches!(c, '\u{a0}' | '\u{2009}' | DIGIT_GAP)
        && text[..at].ends_with(|c: char| c.is_ascii_digit())
        && digits_after() == 3
}

fn push_char(folded: &mut String, c: char) {
    match c {
        _ if c.is_whitespace() => {
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        '‘' | '’' | '‚' | 'ʼ' => folded.push('\''),
        '“' | '”' | '„' => folded.push('"'),
        '…' => folded.push_str("..."),
        '\u{2011}' | '−' => folded.push('-'),
        // Soft hyphen, zero-width space, direction marks, word joiner, isolates, emoji selector, BOM.
        '\u{ad}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2060}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fe0f}'
        | '\u{feff}' => {}
        _ => folded.push(c),
    }
}
