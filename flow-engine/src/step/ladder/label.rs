//! Tells words that name a control from words that describe one, and a name's other spelling from its look-alike.

use flow_syntax::{Check, Claim, Target, Text};

use crate::resolve::{CONTRASTS, SYNONYMS, VERBS, stems};

/// Words that pick something out by what is true of it, which no label would say.
const DESCRIBING: &[&str] = &[
    "that",
    "which",
    "whose",
    "who",
    "about",
    "most",
    "least",
    "best",
    "worst",
    "any",
    "some",
    "another",
    "every",
    "each",
    "whatever",
    "whichever",
    "something",
    "anything",
    "everything",
    "random",
    "available",
    "correct",
    "matching",
];
const NO_SUPERLATIVES: &[&str] =
    &["request", "interest", "suggest", "contest", "invest", "digest", "manifest", "harvest", "forest"];
/// Words that a label may gain or lose and still mean the same.
const FILLERS: &[&str] = &["a", "an", "the", "my", "your", "now", "here", "please"];
const OPPOSITES: &[[&str; 2]] = &[
    ["accept", "reject"],
    ["accept", "decline"],
    ["approve", "reject"],
    ["allow", "deny"],
    ["allow", "block"],
    ["add", "remove"],
    ["enable", "disable"],
    ["on", "off"],
    ["in", "out"],
    ["in", "up"],
    ["show", "hide"],
    ["open", "close"],
    ["start", "stop"],
    ["play", "pause"],
    ["yes", "no"],
    ["next", "previous"],
    ["next", "back"],
    ["import", "export"],
    ["upload", "download"],
    ["join", "leave"],
    ["login", "logout"],
    ["reopen", "close"],
];
const UNDOING: &[&str] = &["cancel", "delete", "remove", "discard", "reset", "clear"];

/// How closely words bind a model, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// No words at all: `the second row`.
    Nameless,
    /// `the cheapest plan`
    Description,
    /// A word or two in lower case, which may be a label or the name of a picture: `the paint bucket`.
    Short,
    /// Capitalised, numbered, or opening with a verb: `Billing`, `the reset button`.
    Label,
    Quoted,
}

impl Grade {
    pub fn of(name: &Text) -> Self {
        let (text, words) = (name.plain(), stems(&name.plain()));
        let is_superlative = |word: &str| word.len() > 5 && word.ends_with("est") && !NO_SUPERLATIVES.contains(&word);
        if name.quoted || name.parts.iter().any(|part| !matches!(part, flow_syntax::Part::Literal(_))) {
            Self::Quoted
        } else if words.iter().any(|word| DESCRIBING.contains(&word.as_str()) || is_superlative(word)) {
            Self::Description
        } else if text.contains(|c: char| c.is_uppercase() || c.is_numeric()) || opens_with_verb(&words) {
            Self::Label
        } else if words.len() <= 2 {
            Self::Short
        } else {
            Self::Description
        }
    }

    pub fn of_name(target: &Target) -> Self {
        name_of(target).map_or(Self::Nameless, Self::of)
    }
}

/// Whether a check looks for something that its words only describe.
pub(super) fn is_vague(check: &Check) -> bool {
    matches!(&check.claim, Claim::Exists(target) if Grade::of_name(target) == Grade::Description)
}

pub(super) fn name_of(target: &Target) -> Option<&Text> {
    target.readings.first()?.name.as_ref()
}

/// The closest that any name in these targets binds, those of their anchors included.
pub(super) fn firmest<'t>(targets: impl IntoIterator<Item = &'t Target>) -> Grade {
    let within = |target: &Target| {
        let anchors: Vec<_> = target
            .readings
            .iter()
            .take(1)
            .flat_map(|reading| &reading.relations)
            .map(|relation| &relation.anchor)
            .collect();
        Grade::of_name(target).max(firmest(anchors))
    };
    targets.into_iter().map(within).max().unwrap_or(Grade::Nameless)
}

fn opens_with_verb(words: &[String]) -> bool {
    words.first().is_some_and(|word| VERBS.contains(&word.as_str()))
}

/// The words of a label, less fillers, with each curated synonym in one spelling. Signs count: `C++` is not `C`.
fn meaning(label: &str) -> Vec<String> {
    let words: Vec<_> = stems(label).into_iter().filter(|word| !FILLERS.contains(&word.as_str())).collect();
    let (mut meaning, mut rest) = (Vec::new(), &words[..]);
    while let Some(first) = rest.first() {
        let row_of = |count: usize| {
            Some((count, SYNONYMS.iter().find(|row| row.contains(&rest[..count].concat().as_str()))?[0]))
        };
        let (count, word) = (1..=rest.len().min(4)).rev().find_map(row_of).unwrap_or((1, first));
        meaning.push(word.to_owned());
        rest = &rest[count..];
    }
    meaning.extend(label.matches(['+', '#', '%', '$', '€', '£']).map(str::to_owned));
    meaning
}

/// Whether a control that is called `seen` can only be the one that `name` names.
pub(super) fn is_same_name(name: &Text, seen: &str) -> bool {
    let (ours, theirs) = (meaning(&name.plain()), meaning(seen));
    let changes_sense =
        |word: &String| !ours.contains(word) && (VERBS.contains(&word.as_str()) || CONTRASTS.contains(&word.as_str()));
    // `Save` is not `Save as draft`, but `Billing` may be `Billing and invoices`.
    let may_grow = !name.quoted && !opens_with_verb(&stems(&name.plain()));
    !ours.is_empty()
        && (ours == theirs
            || may_grow && theirs.windows(ours.len()).any(|run| run == ours) && !theirs.iter().any(changes_sense))
}

/// Whether a control that stands where another stood says that it does something else.
pub(super) fn contradicts(old: &str, new: &str) -> bool {
    let (old, new) = (stems(old), stems(new));
    let (lost, gained): (Vec<_>, Vec<_>) = (
        old.iter().filter(|word| !new.contains(word)).collect(),
        new.iter().filter(|word| !old.contains(word)).collect(),
    );
    let is_negation =
        |a: &str, b: &str| ["un", "de", "dis", "in"].iter().any(|prefix| a.strip_prefix(prefix) == Some(b));
    let are_opposed = |a: &str, b: &str| {
        is_negation(a, b)
            || is_negation(b, a)
            || OPPOSITES.contains(&[a, b])
            || OPPOSITES.contains(&[b, a])
            || a.contains(char::is_numeric) && b.contains(char::is_numeric)
    };
    let undoes = |words: &[String]| words.iter().any(|word| UNDOING.contains(&word.as_str()));
    let narrows = lost.is_empty() && gained.iter().any(|word| !FILLERS.contains(&word.as_str()) && *word != "change");
    narrows || undoes(&new) && !undoes(&old) || lost.iter().any(|a| gained.iter().any(|b| are_opposed(a, b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_only_in_another_spelling() {
        for (name, seen) in [("Add to cart", "Add to your basket"), ("Sign in", "Log in"), ("Zip code", "Postcode")] {
            assert!(is_same_name(&Text::quoted(name), seen), "{name} is {seen}");
        }
        for (name, seen) in [
            ("Reset", "Submit"),
            ("Save", "Save as draft"),
            ("Sign in", "Sign up"),
            ("Plan 1", "Plan 2"),
            ("C++", "C"),
            ("×", ""),
        ] {
            assert!(
                !is_same_name(&Text::quoted(name), seen) && !is_same_name(&Text::words(name), seen),
                "{name} is not {seen}"
            );
        }
        assert!(is_same_name(&Text::words("Billing"), "Billing and invoices"));
        assert!(!is_same_name(&Text::words("Billing"), "Cancel billing"));
    }

    #[test]
    fn a_new_name_may_not_turn_the_old_one_round() {
        for (old, new) in [
            ("Follow", "Unfollow"),
            ("Turn on", "Turn off"),
            ("Save", "Save as draft"),
            ("Keep", "Delete"),
            ("Pay $5", "Pay $50"),
        ] {
            assert!(contradicts(old, new), "{old} → {new}");
        }
        for (old, new) in
            [("Submit", "Send"), ("Place order", "Buy now"), ("Save", "Save changes"), ("Delete", "Remove")]
        {
            assert!(!contradicts(old, new), "{old} → {new}");
        }
    }
}
