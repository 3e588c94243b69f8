//! Tells arrows apart by where they point, however the words for that are ordered.

use super::words::stems;
use crate::screen::Element;

const ARROWS: &[&str] = &["arrow", "chevron", "caret", "triangle", "angle"];
const FILLERS: &[&str] = &["to", "the", "single", "double", "keyboard"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrow {
    heading: Heading,
    is_double: bool,
}

impl Arrow {
    /// The arrow that a step's words describe, if that is all they say.
    pub fn in_words(words: &[String]) -> Option<Self> {
        let is_known = |word: &String| {
            ARROWS.contains(&word.as_str()) || FILLERS.contains(&word.as_str()) || heading_of(word).is_some()
        };
        Self::among(words, &[]).filter(|_| words.iter().all(is_known))
    }

    /// The arrow that an icon's own words describe. Where they don't say which way, its button's may.
    pub fn drawn(icon: Element, words: &[String]) -> Option<Self> {
        let around = icon.parent().filter(|button| button.content().is_empty() && button.children().count() == 1);
        Self::among(words, &around.map(|button| stems(&button.names.hints)).unwrap_or_default())
    }

    pub fn admits(self, other: Self) -> bool {
        (self.heading, self.is_double) == (other.heading, other.is_double)
    }

    fn among(words: &[String], around: &[String]) -> Option<Self> {
        let at = words.iter().position(|word| ARROWS.contains(&word.as_str()))?;
        // Further off, "right" is more often where the icon stands than where it points.
        let near = &words[at.saturating_sub(2)..words.len().min(at + 4)];
        let mut headings: Vec<_> = near.iter().filter_map(|word| heading_of(word)).collect();
        if headings.is_empty() {
            let is_vertical = |heading: &Heading| matches!(heading, Heading::Up | Heading::Down);
            headings.extend(around.iter().filter_map(|word| heading_of(word)).filter(is_vertical));
        }
        headings.dedup();
        let [heading] = headings[..] else { return None };
        Some(Self { heading, is_double: near.iter().any(|word| word == "double") })
    }
}

fn heading_of(word: &str) -> Option<Heading> {
    Some(match word {
        "up" | "upward" => Heading::Up,
        "down" | "downward" => Heading::Down,
        "left" | "back" => Heading::Left,
        "right" | "forward" => Heading::Right,
        _ => return None,
    })
}
