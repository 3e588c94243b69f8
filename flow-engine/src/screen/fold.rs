//! Folds the differences between texts that a reader can't see.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The text with one kind of space and quote mark, no invisible marks, and in one normal form.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    push_folded(&mut folded, text);
    folded.truncate(folded.trim_end().len());
    folded
}

pub(super) fn push_folded(folded: &mut String, text: &str) {
    if text.is_ascii() || is_nfc(text) {
        text.chars().for_each(|c| push_char(folded, c));
    } else {
        text.nfc().for_each(|c| push_char(folded, c));
    }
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
        '\u{2011}' => folded.push('-'),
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
