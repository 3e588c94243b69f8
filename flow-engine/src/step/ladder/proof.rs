//! Weighs the evidence that a model quotes for a claim.
//!
//! Evidence must be on the screen, or the claim does not pass. To be locked it must do more: stand for the claim on
//! every later run, when no model will look again. In any doubt it is not locked, which costs a call and no verdict.

use flow_syntax::Check;

use super::outline::value;
use super::phrasing::{quotations, words_outside_quotes};
use crate::check::Checker;
use crate::clause::showing;
use crate::describe::excerpt;
use crate::resolve::stems;
use crate::screen::phrase::Phrase;
use crate::screen::{Screen, fold};

/// Words by which any part of the screen could undo a claim.
const SWEEPING: &[&str] = &[
    "no",
    "not",
    "never",
    "none",
    "nothing",
    "nobody",
    "neither",
    "nor",
    "without",
    "cannot",
    "gone",
    "absent",
    "missing",
    "hidden",
    "empty",
    "removed",
    "deleted",
    "disappears",
    "disappeared",
    "free",
    "only",
    "all",
    "each",
    "every",
    "everything",
    "any",
    "except",
];
const LOOKS: &[&str] = &[
    "look",
    "looks",
    "looking",
    "style",
    "styled",
    "styling",
    "layout",
    "aligned",
    "centred",
    "centered",
    "overlap",
    "overlaps",
    "colour",
    "color",
    "coloured",
    "colored",
    "red",
    "green",
    "blue",
    "yellow",
    "orange",
    "purple",
    "pink",
    "grey",
    "gray",
    "black",
    "white",
    "dark",
    "light",
    "bold",
    "font",
    "rounded",
    "border",
    "big",
    "large",
    "small",
    "image",
    "picture",
    "photo",
    "icon",
    "logo",
    "chart",
    "graph",
    "map",
    "responsive",
    "highlighted",
    "drawn",
];
/// Words about order, number, place and state, which the presence of a text can't prove.
const RELATING: &[&str] = &[
    "sorted",
    "ordered",
    "order",
    "alphabetical",
    "alphabetically",
    "ascending",
    "descending",
    "first",
    "last",
    "before",
    "after",
    "above",
    "below",
    "under",
    "beside",
    "left",
    "right",
    "top",
    "bottom",
    "than",
    "more",
    "less",
    "fewer",
    "most",
    "least",
    "same",
    "different",
    "equal",
    "equals",
    "match",
    "matches",
    "sum",
    "adds",
    "correct",
    "correctly",
    "valid",
    "sane",
    "increased",
    "decreased",
    "changed",
    "unchanged",
    "still",
    "today",
    "tomorrow",
    "yesterday",
    "current",
    "some",
    "several",
    "multiple",
    "many",
    "both",
    "one",
    "two",
    "three",
    "four",
    "five",
    "marked",
    "checked",
    "ticked",
    "selected",
    "active",
    "enabled",
    "disabled",
    "listed",
    "or",
    "its",
    "their",
];
/// Words of a claim that say no more than that something is on the screen.
const FRAMING: &[&str] = &[
    "verify",
    "check",
    "confirm",
    "ensure",
    "assert",
    "expect",
    "make",
    "sure",
    "wait",
    "for",
    "until",
    "that",
    "the",
    "a",
    "an",
    "is",
    "are",
    "was",
    "ha",
    "has",
    "have",
    "been",
    "be",
    "should",
    "there",
    "it",
    "i",
    "see",
    "shown",
    "show",
    "displayed",
    "visible",
    "appear",
    "message",
    "text",
    "page",
    "screen",
    "on",
    "of",
];

pub(super) enum Proof {
    /// The claim may not pass, for this reason.
    False(String),
    /// It may pass this once, and is not locked, for this reason.
    Passing(String),
    /// These checks can stand for it.
    Lasting(Vec<Check>),
}

fn has_any(claim: &str, wanted: &[&str]) -> bool {
    words_outside_quotes(claim).iter().any(|word| wanted.contains(&word.as_str()))
}

fn is_negative(word: &str) -> bool {
    word.ends_with("n't") || SWEEPING.contains(&word)
}

/// Whether it can be told only from the whole screen.
pub(super) fn is_sweeping(claim: &str) -> bool {
    words_outside_quotes(claim).iter().any(|word| is_negative(word)) || has_any(claim, &["sorted", "ordered", "sum"])
}

pub(super) fn is_about_looks(claim: &str) -> bool {
    has_any(claim, LOOKS)
}

pub(super) fn is_page_text(screen: &Screen, text: &str) -> bool {
    let phrase = Phrase::new(text);
    !phrase.is_empty()
        && screen
            .tree
            .root()
            .is_some_and(|root| crate::screen::Place::from(root).spellings().any(|page| phrase.is_in(page)))
}

/// As page text, or as a name, a value, the title or the address.
fn is_on(screen: &Screen, text: &str) -> bool {
    let phrase = Phrase::new(text);
    let holds = |text: &str| !phrase.is_empty() && phrase.is_in(&fold(text));
    let names = |element: crate::screen::Element| {
        [&element.names.label, &element.names.placeholder, &element.names.tooltip]
            .into_iter()
            .chain(&value(element))
            .any(|name| holds(name))
    };
    is_page_text(screen, text)
        || [&screen.title, &screen.url]
            .into_iter()
            .chain(screen.dialog.iter().map(|dialog| &dialog.message))
            .any(|text| holds(text))
        || screen.tree.iter().any(names)
}

pub(super) fn literals(claim: &str) -> impl Iterator<Item = &str> {
    quotations(claim)
        .into_iter()
        .map(|range| &claim[range])
        .filter(|literal| !literal.is_empty() && !literal.contains("<secret"))
}

/// Text that the claim quotes, and that the screen lacks. No model can make up for that.
pub(super) fn missing_literal<'c>(screen: &Screen, claim: &'c str) -> Option<&'c str> {
    let words = words_outside_quotes(claim);
    let denies = words.iter().any(|word| {
        is_negative(word) && !["only", "all", "each", "every", "everything", "any"].contains(&word.as_str())
    });
    let is_drawn = screen.tree.iter().any(|element| element.names.tag == "canvas");
    let offers_choice = has_any(claim, &["or"]) && literals(claim).any(|literal| is_on(screen, literal));
    literals(claim).find(|literal| !denies && !is_drawn && !offers_choice && !is_on(screen, literal))
}

/// `is_pictured` says that the model saw a screenshot, so that it may have nothing to quote.
pub(super) fn weigh(checker: Checker, claim: &str, evidence: &[String], is_pictured: bool) -> Proof {
    let screen = checker.resolver.screen;
    let is_drawn = is_pictured && screen.tree.iter().any(|element| element.names.tag == "canvas");
    if let Some(quote) =
        evidence.iter().find(|quote| !is_drawn && (!quote.contains(char::is_alphanumeric) || !is_on(screen, quote)))
    {
        return Proof::False(format!("the evidence {} is not on the screen", excerpt(quote)));
    }
    if evidence.is_empty() && !is_pictured {
        return Proof::False("no text of the screen is quoted as evidence".into());
    }
    let quoted = stems(&evidence.join(" "));
    let claimed = stems(claim);
    let unquoted: Vec<_> = words_outside_quotes(claim)
        .into_iter()
        .filter(|word| !stems(word).iter().all(|stem| quoted.contains(stem)))
        .collect();
    let is_beyond_text = |word: &&String| {
        is_negative(word)
            || LOOKS.contains(&word.as_str())
            || RELATING.contains(&word.as_str())
            || word.contains(char::is_numeric)
    };
    let only_repeats = quoted.iter().all(|word| claimed.contains(word))
        && unquoted.iter().flat_map(|word| stems(word)).any(|word| !FRAMING.contains(&word.as_str()));
    let was_there = |before: &Screen| evidence.iter().all(|quote| is_page_text(before, quote));
    let why = if is_pictured {
        "it was judged by its looks".into()
    } else if let Some(word) = unquoted.iter().find(is_beyond_text) {
        format!("no text proves {}", excerpt(word))
    } else if only_repeats
        || !evidence.iter().any(|quote| literals(claim).all(|literal| Phrase::new(literal).is_in(&fold(quote))))
    {
        "the evidence shows only what the claim is about".into()
    } else if quoted.iter().any(|word| word.contains(char::is_numeric) && !claimed.contains(word)) {
        "the evidence holds a number that may differ next time".into()
    } else if !evidence.iter().all(|quote| is_page_text(screen, quote)) {
        "the evidence is not page text".into()
    } else if checker.memory.before.as_ref().is_some_and(was_there) {
        "the evidence was there before the last action".into()
    } else {
        return Proof::Lasting(evidence.iter().map(|quote| showing(quote, None)).collect());
    };
    Proof::Passing(why)
}
