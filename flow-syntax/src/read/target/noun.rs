//! The noun that ends a run of words.

use crate::Noun;
use crate::words::vocabulary::NOUNS;
use crate::words::{Words, pattern};

/// The longest noun that ends the words, and what is before it.
pub(in crate::read) fn trailing_noun(words: Words<'_>) -> Option<(Noun, Words<'_>)> {
    trailing_nouns(words).into_iter().next()
}

pub(super) fn trailing_nouns(words: Words<'_>) -> Vec<(Noun, Words<'_>)> {
    const LONGEST: usize = 3;
    let Some(last) = words.last().filter(|last| last.is_word()) else { return Vec::new() };
    if words.before(pattern!("per _")).is_some() {
        return Vec::new();
    }
    let start = words.len().saturating_sub(LONGEST);
    let mut tail = words[start..].to_vec();
    if is_plural(words) {
        let key = &*last.key;
        let singular = match key.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => key[..key.len() - if key.ends_with("xes") || key.ends_with("ches") { 2 } else { 1 }].to_owned(),
        };
        tail[words.len() - start - 1].key = singular.into();
        // `three bars` is the picture on a button.
        if last.key == "bars" {
            return Vec::new();
        }
        // A table has one header, so its headers are those of its columns.
        if let Some(table) = words.before(pattern!("table headers")) {
            return vec![(Noun::ColumnHeader, table)];
        }
    }
    let noun_at = |at: usize| Some((NOUNS.get(words.with(&tail[at - start..]))?, words.part(..at)));
    (start..words.len()).filter_map(noun_at).collect()
}

pub(in crate::read) fn is_plural(words: Words<'_>) -> bool {
    words.last().is_some_and(|last| last.key.len() > 2 && last.key.ends_with('s') && !last.key.ends_with("ss"))
}
