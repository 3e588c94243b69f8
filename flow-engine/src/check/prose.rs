//! Proves unquoted words that a record shows in pieces: `Ann Lee, in Support`, `28 days left`.

use super::Checker;
use super::compare::{Medium, compare};
use super::element::has_whole;
use crate::resolve::value_of;
use crate::screen::Place;
use crate::screen::phrase::Phrase;

/// Words that only join a label or a value to the rest of the sentence.
const JOINERS: &[&str] = &[
    "a", "an", "the", "its", "his", "her", "their", "with", "as", "in", "for", "at", "of", "is", "are", "has", "you",
    "that", "it",
];

impl<'s> Checker<'s> {
    /// Whether each piece of the words is a whole value in a record, under the label that the words give it.
    pub(super) fn record_says(&self, record: Place<'s>, words: &str) -> bool {
        let says = |piece: &str| {
            let words: Vec<_> = piece.split_whitespace().collect();
            let core = without_joiners(&words);
            !core.is_empty()
                && (has_whole(record, &Phrase::new(&core.join(" ")))
                    || says_but_for_punctuation(record, core)
                    || self.labelled_values(record, core).next().is_some())
        };
        words.split(", ").flat_map(|piece| piece.split(" and ")).all(says)
    }

    /// Whether the words are a value together with its own label, as `3 tickets` is of `Tickets: 3`.
    pub(super) fn is_value_with_label(&self, value: Place<'s>, words: &str) -> bool {
        let words: Vec<_> = words.split_whitespace().collect();
        self.labelled_values(value, &words).any(|found| found.text() == value.text())
    }

    /// The values in a place that the words give with a label, before or after.
    fn labelled_values(&self, place: Place<'s>, words: &[&str]) -> impl Iterator<Item = Place<'s>> {
        const MOST_WORDS: usize = 10;
        let splits = (1..words.len()).filter(|_| words.len() <= MOST_WORDS).map(|at| words.split_at(at));
        splits.flat_map(|(first, second)| [(first, second), (second, first)]).flat_map(move |(label, value)| {
            let value = without_joiners(value).join(" ");
            let is_shown = !value.is_empty() && !place.showings(&Phrase::new(&value)).is_empty();
            let label = Some(without_joiners(label).join(" ")).filter(|label| is_shown && !label.is_empty());
            let is_it = move |found: &Place| {
                let equals = |seen: &String| compare(seen, flow_syntax::Comparison::Equals, &value, Medium::Prose);
                value_of(*found).iter().any(|seen| equals(seen).unwrap_or(false))
            };
            label.into_iter().flat_map(move |label| self.resolver.labelled_in(place, &label)).filter(is_it)
        })
    }
}

fn without_joiners<'w>(mut words: &'w [&'w str]) -> &'w [&'w str] {
    while let [first, rest @ ..] = words
        && JOINERS.contains(first)
    {
        words = rest;
    }
    while let [rest @ .., last] = words
        && JOINERS.contains(last)
    {
        words = rest;
    }
    words
}

/// `logged in as Ada` is `Logged in as: Ada`.
fn says_but_for_punctuation(place: Place, words: &[&str]) -> bool {
    let bare = |text: &str| text.replace(": ", " ").replace(['\'', '"'], "");
    words.len() >= 3 && Phrase::ignoring_case(&bare(&words.join(" "))).is_in(&bare(place.text()))
}
