//! Splits labels and identifiers into words that can be compared.

use crate::screen::DIGIT_GAP;

/// The characters that count when case, spacing and punctuation don't. Signs that change the meaning
/// stay: `C++` is not `C`, nor `1.5` `15`, nor `-1` `1`.
pub(super) fn key(text: &str) -> impl Iterator<Item = char> + '_ {
    let mut before = ' ';
    text.char_indices()
        .map(|(at, c)| (at + c.len_utf8(), if c == DIGIT_GAP { ' ' } else { c }))
        .filter(move |&(end, c)| {
            let digit_follows = || text[end..].starts_with(|c: char| c.is_ascii_digit());
            let counts = match c {
                '+' | '#' => before.is_alphabetic() || before == '+',
                '.' | ',' | ':' | '/' | ' ' => before.is_ascii_digit() && digit_follows(),
                '-' => !before.is_alphabetic() && digit_follows(),
                _ => c.is_alphanumeric(),
            };
            before = c;
            counts
        })
        .flat_map(|(_, c)| c.to_lowercase())
}

/// The words of a label or identifier, in lower case and singular: `productCards-list` has three.
pub(crate) fn stems(text: &str) -> Vec<String> {
    let mut stems = Vec::new();
    let mut word = String::new();
    let mut before = ' ';
    for c in text.chars().chain([' ']) {
        if (!c.is_alphanumeric() || (c.is_uppercase() && before.is_lowercase())) && !word.is_empty() {
            stems.push(singular(std::mem::take(&mut word)));
        }
        if c.is_alphanumeric() {
            word.extend(c.to_lowercase());
        }
        before = c;
    }
    stems
}

/// Whether any word of an identifier is one of these stems.
pub(crate) fn mentions(text: &str, wanted: &[&str]) -> bool {
    // Most identifiers fail the first test, which allocates nothing.
    let might = |stem: &&str| holds_ignoring_case(text, stem.strip_suffix('y').unwrap_or(stem));
    wanted.iter().any(might) && stems(text).iter().any(|stem| wanted.contains(&stem.as_str()))
}

pub(super) fn holds_ignoring_case(text: &str, part: &str) -> bool {
    part.is_empty() || text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

/// A quick test that fails only where no part of a text can have this [`key`].
pub(super) fn may_hold_key(text: &str, key: &str) -> bool {
    let mut letters = text.bytes();
    key.bytes().all(|wanted| letters.any(|letter| letter.to_ascii_lowercase() == wanted)) || !text.is_ascii()
}

/// Whether `words` holds `wanted` in one stretch, however either is split: `user name` is in `the username`.
pub(super) fn holds_stretch(words: &[String], wanted: &[String]) -> bool {
    let wanted = wanted.concat();
    (0..words.len()).any(|start| {
        let mut rest = wanted.as_str();
        words[start..]
            .iter()
            .map_while(|word| rest.strip_prefix(word.as_str()).inspect(|left| rest = left))
            .any(str::is_empty)
    })
}

fn singular(mut word: String) -> String {
    if word.len() > 4 && word.ends_with("ies") && !["cookies", "movies"].contains(&word.as_str()) {
        word.replace_range(word.len() - 3.., "y");
    } else if ["sses", "xes", "ches", "shes"].iter().any(|ending| word.ends_with(ending)) {
        word.truncate(word.len() - 2);
    } else if word.len() > 3 && word.ends_with('s') && !["ss", "us", "is"].iter().any(|ending| word.ends_with(ending)) {
        word.pop();
    }
    word
}
