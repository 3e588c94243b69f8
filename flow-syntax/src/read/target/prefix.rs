//! The words before a name: an ordinal, and looks.

use crate::read::value;
use crate::words::vocabulary::{COLOURS, EDGES, LOOKS, STATES};
use crate::words::{Words, pattern};
use crate::{Description, Look, Ordinal};

/// Each way to take an ordinal and looks off the front, from taking none to taking all.
pub(super) fn prefixes(mut words: Words<'_>) -> Vec<(Description, Words<'_>)> {
    let mut description = Description::default();
    let mut all = vec![(description.clone(), words)];
    loop {
        if let Some((ordinal, rest)) = ordinal(words).filter(|_| description.ordinal.is_none()) {
            (description.ordinal, words) = (Some(ordinal), rest);
        } else if let Some((looks, rest)) = looks(words) {
            description.looks.extend(looks);
            words = rest;
        } else {
            return all;
        }
        all.push((description.clone(), words));
    }
}

/// The number of `second`.
pub(super) fn nth(words: Words<'_>) -> Option<usize> {
    match ordinal(words)? {
        (Ordinal::Nth(index), rest) if rest.is_empty() => Some(index),
        _ => None,
    }
}

fn ordinal(words: Words<'_>) -> Option<(Ordinal, Words<'_>)> {
    const WORDS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
    let words = words.skip(pattern!("very"));
    for (wording, index) in
        [(pattern!("penultimate|second-to-last|second-last|next-to-last"), 2), (pattern!("last|final"), 1)]
    {
        if let Some(rest) = words.after(wording) {
            return Some((Ordinal::FromEnd(index), rest));
        }
    }
    let key = &*words.first()?.key;
    let digits = || ["st", "nd", "rd", "th"].iter().find_map(|ending| key.strip_suffix(ending))?.parse().ok();
    let index = WORDS.split(' ').position(|word| word == key).map(|index| index + 1).or_else(digits)?;
    let rest = words.part(1..);
    match rest.after(pattern!("[to|from] last")).filter(|_| !rest.starts(pattern!("<fixed-name>"))) {
        _ if index == 0 || rest.starts(pattern!("#")) && !rest.starts(pattern!("one")) => None,
        Some(rest) => Some((Ordinal::FromEnd(index), rest)),
        None => Some((Ordinal::Nth(index), rest)),
    }
}

fn looks(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    let colour = || {
        COLOURS
            .leading(words.skip(pattern!("bright|dark|light|pale")))
            .map(|(colour, rest)| (Look::Colour(colour), rest))
    };
    let exact = || Some((Look::Colour(value::colour(words.part(..1.min(words.len())))?), words.part(1..)));
    let state = || {
        let (meaning, rest) =
            STATES.leading(words).filter(|_| !words.starts(pattern!("on|off|in|turned|switched|valid")))?;
        Some((Look::State(meaning.0, meaning.1), rest))
    };
    if words.starts(pattern!("top bar|bottom sheet|(left|right) arrow|empty state"))
        // Of most things, the current one is no more than the one that is shown.
        || words.starts(pattern!("current !([_] (<noun>|step|day|date|month|one))"))
    {
        return None;
    }
    let hex = words.first().is_some_and(|first| first.key.len() == 7);
    let single = LOOKS.leading(words).or_else(colour).or_else(state).or_else(|| exact().filter(|_| hex));
    single.map(|(look, rest)| (vec![look], rest)).or_else(|| edges(words))
}

/// `top`, or `top-left`.
pub(super) fn edges(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    if let Some((edge, rest)) = EDGES.leading(words) {
        return Some((vec![Look::At(edge)], rest));
    }
    let first = words.first()?;
    let (upright, across) = first.key.split_once('-')?;
    let edge = |word| EDGES.get(words.with(&[first.implied(word)])).map(Look::At);
    Some((vec![edge(upright)?, edge(across)?], words.part(1..)))
}
