//! Targets: a head that names a thing, then words that place it.
//!
//! A preposition may be syntax or part of a label (`Sign in button`), so each likely cut gives a reading.

mod handle;
mod head;
mod name;
mod noun;
mod place;
mod prefix;

pub(super) use head::possessive;
pub(super) use noun::{is_plural, trailing_noun};
pub(super) use place::{Place, place};

use super::value;
use crate::words::vocabulary::RELATIONS;
use crate::words::{Words, pattern};
use crate::{Description, Noun, RelationKind, Target, Text, limits};

const MOST_READINGS: usize = 8;

/// A reading, and how unlikely it is.
type Ranked = (u8, Description);

pub(super) fn target(words: Words<'_>) -> Option<Target> {
    let words = words.trim(pattern!(
        "[shown|displayed|visible] <on-screen>|(that|which) (appears|opens|shows up|pops up|is (shown|displayed))"
    ));
    let holds = words.find(pattern!("with|has|containing")).is_some();
    let words = if holds { words.trim(pattern!("in it")) } else { words };
    let cuts = cuts(words);
    if cuts.len() > limits::RELATIONS {
        return words.refuse("places its target in too many ways", "Click \"Edit\" in the row for \"Ann\"");
    }

    let mut ranked = Vec::new();
    for &(at, doubt) in &cuts {
        let heads = head::readings(words.part(..at));
        let places = if heads.is_empty() { Vec::new() } else { place::readings(words.part(at..)) };
        for (later, place) in (0..).zip(places) {
            ranked.extend(heads.iter().cloned().map(|(rank, mut head)| {
                place.describe(&mut head);
                (rank + doubt + 2 * later, head)
            }));
        }
        if doubt == 0 && is_firm(words, at) && !ranked.is_empty() {
            break;
        }
    }
    // Unquoted words that a firm preposition parts are one label only as the phrase.
    let parted = cuts.iter().any(|&(at, doubt)| doubt == 0 && is_firm(words, at));
    let is_label =
        |head: &Description| head.noun.is_some_and(is_control) && words.skip(pattern!("<the>")).has_capital();
    let is_marked = words.has_quote();
    let whole = head::readings(words)
        .into_iter()
        .filter(|(_, head)| !parted || is_marked || head.handle.is_some() || is_label(head));
    let doubt = if is_marked || cuts.is_empty() { 0 } else { 2 + 2 * u8::from(parted) };
    let whole: Vec<_> = whole.map(|(rank, head)| (rank + doubt, head)).collect();
    ranked.splice(..0, whole);
    gather(words, ranked)
}

/// Words that are known to be a label, such as the key of a `key: value` line.
pub(super) fn label(words: Words<'_>) -> Option<Target> {
    if let Some(name) = words.quoted() {
        return gather(words, vec![(0, Description { name: Some(name), ..Description::default() })]);
    }
    let words = Some(words.skip(pattern!("~ (the|(a|an) [valid|invalid|wrong|incorrect])")))
        .filter(|&words| value::is_plain(words))?;
    let mut ranked = vec![(0, Description { name: Some(words.text()), ..Description::default() })];
    if let Some((noun, name)) = trailing_noun(words).filter(|(_, name)| !name.is_empty()) {
        let control = matches!(noun, Noun::Button | Noun::Link | Noun::Field | Noun::Checkbox | Noun::Dropdown);
        ranked[0].0 = u8::from(control) * 2;
        ranked.push((1, Description { name: Some(name.text()), noun: Some(noun), ..Description::default() }));
    }
    gather(words, ranked)
}

/// A target that is a noun alone, placed at `words`.
pub(super) fn of_kind(noun: Noun, words: Words<'_>) -> Target {
    Target { span: words.span(), ..Description { noun: Some(noun), ..Description::default() }.into() }
}

/// A target that is a name, and a noun if one is given, placed at `words`.
pub(super) fn named(name: Text, noun: Option<Noun>, words: Words<'_>) -> Target {
    Target { span: words.span(), ..Description { name: Some(name), noun, ..Description::default() }.into() }
}

/// Whether the likeliest reading is something to type into.
pub(super) fn takes_typing(target: &Target) -> bool {
    matches!(noun(target), Some(Noun::Field | Noun::Box | Noun::Editor))
}

/// The noun of the likeliest reading.
pub(super) fn noun(target: &Target) -> Option<Noun> {
    target.readings[0].noun
}

/// The words before the first preposition.
pub(super) fn head_words(words: Words<'_>) -> Words<'_> {
    cuts(words).iter().find(|cut| cut.1 == 0).map_or(words, |&(at, _)| words.part(..at))
}

fn gather(words: Words<'_>, mut ranked: Vec<Ranked>) -> Option<Target> {
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut readings = Vec::new();
    for (_, reading) in ranked {
        if readings.len() < MOST_READINGS && !readings.contains(&reading) {
            readings.push(reading);
        }
    }
    let phrase = (!words.has_quote() && !words.is(pattern!("~ (it|itself)"))).then(|| words.text());
    (!readings.is_empty()).then(|| Target { span: words.span(), phrase, readings })
}

/// Where a preposition starts, and how much reason there is to doubt that it is one.
fn cuts(words: Words<'_>) -> Vec<(usize, u8)> {
    let mut cuts = Vec::new();
    let mut at = 1;
    while at < words.len() {
        let rest = words.part(at..);
        let Some(anchor) = place::after_preposition(rest) else {
            at += 1;
            continue;
        };
        let (head, follows_name) = (words.part(..at), words[at - 1].is_quoted());
        let phrasal = words.part(at - 1..).starts(pattern!("<phrasal>|# of #"));
        let in_label = !is_firm(words, at) && !follows_name && trailing_noun(head).is_none() && {
            let ends_in_control = trailing_noun(head_of(anchor)).is_some_and(|(noun, _)| is_control(noun));
            let loose = matches!(RELATIONS.leading(rest), Some((RelationKind::After | RelationKind::Before, _)))
                || rest.starts(pattern!("with|on|over|from|for"));
            ends_in_control || loose || rest.has_capital()
        };
        if !head.is(pattern!("<the>")) && !head::gives_name(head, rest) && (!phrasal || is_firm(words, at)) {
            cuts.push((at, if phrasal || in_label { 4 } else { 0 }));
        }
        at = (words.len() - anchor.len()).max(at + 1);
    }
    cuts
}

/// The words up to the next firm preposition.
fn head_of(words: Words<'_>) -> Words<'_> {
    let firm = (1..words.len()).find(|&at| is_firm(words, at));
    words.part(..firm.unwrap_or(words.len()))
}

/// An article, a quote or a second word shows that a preposition is syntax.
fn is_firm(words: Words<'_>, at: usize) -> bool {
    let rest = words.part(at..);
    place::after_preposition(rest)
        .is_some_and(|anchor| rest.len() - anchor.len() > 1 || anchor.starts(pattern!("\"|~ (the|this|that|its|it)")))
}

fn is_control(noun: Noun) -> bool {
    use Noun::{Box, Button, Card, Checkbox, Dropdown, Field, Heading, Icon, Link, Option, Radio, Slider, Switch, Tab};
    matches!(
        noun,
        Button
            | Link
            | Field
            | Box
            | Checkbox
            | Radio
            | Switch
            | Dropdown
            | Option
            | Slider
            | Tab
            | Heading
            | Icon
            | Card
    )
}
