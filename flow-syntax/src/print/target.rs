//! Prints targets, and the words that describe them.

use std::fmt::{self, Display, Formatter};

use super::text::quoted;
use crate::words::vocabulary::{COLOURS, EDGES, LOOKS, NOUNS, RELATIONS, STATES, STYLES};
use crate::{Colour, Description, Handle, Look, Noun, Ordinal, Relation, RelationKind, State, Style, Target};

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = self.readings.first().map(Description::to_string).unwrap_or_default();
        let starts_with_the = |words: &str| words.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
        let keeps_article = self.phrase.as_ref().is_some_and(|phrase| starts_with_the(&phrase.plain()))
            && !starts_with_the(&words)
            && self.readings.first().is_some_and(|first| first.handle.is_none())
            && !words.starts_with('"');
        write!(f, "{}{words}", if keeps_article { "the " } else { "" })
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = described(self, false);
        let is_record =
            self.name.as_ref().is_some_and(|kind| !kind.quoted && kind.plain().starts_with(char::is_lowercase))
                && self.relations.iter().any(|relation| relation.kind == RelationKind::With);
        let is_name = self.noun.is_none()
            && !is_record
            && self.ordinal.is_none()
            && self.qualifier.is_none()
            && self.looks.iter().all(|look| matches!(look, Look::At(_)));
        if self.handle.is_some() || is_name { f.write_str(&words) } else { write!(f, "the {words}") }
    }
}

/// The words of a target without an article, as they follow a number.
pub(super) fn counted(target: &Target, plural: bool) -> String {
    target.readings.first().map_or_else(String::new, |reading| described(reading, plural))
}

fn described(description: &Description, plural: bool) -> String {
    let Description { handle, ordinal, name, qualifier, noun, looks, relations } = description;
    let (edges, looks): (Vec<&Look>, _) = looks.iter().partition(|look| matches!(look, Look::At(_)));
    let pointing =
        |handle: &Handle| if *handle == Handle::It && noun.is_some() { "the same".into() } else { handle.to_string() };
    let mut words: Vec<String> = handle.iter().map(pointing).collect();
    words.extend(ordinal.map(|ordinal| ordinal.to_string()));
    words.extend(looks.iter().map(ToString::to_string));
    // An unquoted name would swallow the qualifier, and a qualifier that is a noun would pass for the noun.
    let (early, late) = if name.as_ref().is_some_and(|name| !name.quoted) || noun.is_some() {
        (qualifier, &None)
    } else {
        (&None, qualifier)
    };
    words.extend(early.iter().cloned().chain(name.iter().map(ToString::to_string)).chain(late.iter().cloned()));
    words.extend(noun.map(|noun| if plural { plural_of(noun) } else { noun.to_string() }));

    // "Of" and "with" go first, or they would be read with the anchor before them.
    let (near, far): (Vec<_>, Vec<_>) =
        relations.iter().partition(|relation| matches!(relation.kind, RelationKind::Of | RelationKind::With));
    if !edges.is_empty() {
        words.push(format!("at the {}", super::join(&edges, " ")));
    }
    let uses_for = !edges.is_empty()
        || name.as_ref().is_some_and(|name| !name.quoted && name.plain().ends_with(" left"))
        || noun.is_some_and(|noun| {
            !matches!(
                noun,
                Noun::Column
                    | Noun::Cell
                    | Noun::Title
                    | Noun::Header
                    | Noun::Footer
                    | Noun::Heading
                    | Noun::Text
                    | Noun::Label
            )
        });
    words.extend(near.into_iter().chain(far).enumerate().map(|(index, relation)| match relation.kind {
        RelationKind::In if index == 0 && !edges.is_empty() => format!("of {}", relation.anchor),
        RelationKind::Of if uses_for && !(edges.is_empty() && is_container(&relation.anchor)) => {
            format!("for {}", relation.anchor)
        }
        RelationKind::With => held(&relation.anchor),
        _ => relation.to_string(),
    }));
    words.join(" ")
}

/// What a record holds, with the label that it holds it under.
fn held(anchor: &Target) -> String {
    let labelled = anchor.readings.first().and_then(|first| {
        let (name, qualifier) = (first.name.clone(), first.qualifier.clone());
        Some((qualifier.clone()?, name.clone()?))
            .filter(|_| *first == Description { name, qualifier, ..Description::default() })
    });
    match labelled {
        Some((label, value)) if label == "To" => format!("sent to {value}"),
        Some((label, value)) if label == "From" => format!("sent by {value}"),
        Some((label, value)) => format!("with the {label} {value}"),
        None => format!("containing {anchor}"),
    }
}

pub(super) fn is_container(anchor: &Target) -> bool {
    anchor.readings.first().is_some_and(|first| {
        matches!(
            first.noun,
            Some(Noun::Table | Noun::List | Noun::Dialog | Noun::Form | Noun::Column | Noun::Dropdown | Noun::Menu)
        )
    })
}

fn plural_of(noun: Noun) -> String {
    let ending = match noun {
        Noun::Box | Noun::Checkbox | Noun::Switch => "es",
        Noun::Breadcrumbs => "",
        _ => "s",
    };
    format!("{noun}{ending}")
}

impl Display for Handle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::It => f.write_str("it"),
            Self::Focused => f.write_str("the focused field"),
            Self::Css(selector) => write!(f, "the element with css {}", quoted(selector)),
            Self::XPath(path) => write!(f, "the element with xpath {}", quoted(path)),
            Self::TestId(id) => write!(f, "the element with test id {}", quoted(id)),
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let preposition = RELATIONS.wording(self.kind);
        match &self.anchor.readings[..] {
            // Nothing is in just any one of these.
            [
                Description {
                    noun: Some(Noun::Option | Noun::Tab),
                    name: None,
                    ordinal: None,
                    handle: None,
                    looks,
                    ..
                },
                ..,
            ] if self.kind == RelationKind::In && looks.iter().all(|look| matches!(look, Look::At(_))) => {
                write!(f, "{preposition} the {}", counted(&self.anchor, true))
            }
            _ => write!(f, "{preposition} {}", self.anchor),
        }
    }
}

impl Display for Ordinal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FromEnd(1) => f.write_str("last"),
            Self::FromEnd(index) => write!(f, "{} to last", Self::Nth(index)),
            Self::Nth(index @ 1..=3) => f.write_str(["first", "second", "third"][index - 1]),
            Self::Nth(index) => match (index % 10, index % 100) {
                (last @ 1..=3, ..11 | 14..) => write!(f, "{index}{}", ["st", "nd", "rd"][last - 1]),
                _ => write!(f, "{index}th"),
            },
        }
    }
}

impl Display for Look {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Colour(colour) => colour.fmt(f),
            Self::State(state, holds) => f.write_str(STATES.wording((state, holds))),
            Self::At(edge) => f.write_str(EDGES.wording(edge)),
            Self::Big | Self::Small | Self::Main => f.write_str(LOOKS.wording(*self)),
        }
    }
}

impl Display for Noun {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(NOUNS.wording(*self))
    }
}

impl Display for State {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Look::State(*self, true).fmt(f)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            _ => f.write_str(COLOURS.wording(*self)),
        }
    }
}

impl Display for Style {
    /// As it follows "is".
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Colour(colour) => colour.fmt(f),
            Self::Background(colour) => write!(f, "on a {colour} background"),
            _ => f.write_str(STYLES.wording(*self)),
        }
    }
}
