//! Finds a phrase in text, at word and number boundaries.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{DIGIT_GAP, fold};

/// Text to look for. Case counts unless it is all lower case, and a space beside punctuation doesn't.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    text: String,
    any_case: bool,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let text = fold(text).replace(DIGIT_GAP, " ");
        Self { any_case: !text.chars().any(char::is_uppercase), text }
    }

    pub fn ignoring_case(text: &str) -> Self {
        Self::new(&text.to_lowercase())
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it is too long to stand on a page by chance.
    pub fn is_telling(&self) -> bool {
        self.text.len() >= 4
    }

    /// Each place in folded text that holds the phrase.
    pub fn find_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let first = self.text.chars().next();
        let mut taken_until = 0;
        text.char_indices().filter_map(move |(start, c)| {
            if start < taken_until || !self.same(first?, c) {
                return None;
            }
            let end = start + self.length_at(&text[start..])?;
            (is_boundary(text, start) && is_boundary(text, end)).then(|| {
                taken_until = end;
                start..end
            })
        })
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find_in(text).next().is_some()
    }

    pub fn is_all_of(&self, text: &str) -> bool {
        self.length_at(text) == Some(text.len())
    }

    pub fn starts(&self, text: &str) -> bool {
        self.find_in(text).next().is_some_and(|found| found.start == 0)
    }

    pub fn ends(&self, text: &str) -> bool {
        text.char_indices().any(|(start, _)| self.is_all_of(&text[start..]) && is_boundary(text, start))
    }

    fn same(&self, wanted: char, seen: char) -> bool {
        wanted == seen
            || (wanted, seen) == (' ', DIGIT_GAP)
            || (self.any_case && seen.to_lowercase().next() == Some(wanted))
    }

    /// How many bytes at the start of `text` spell the phrase.
    fn length_at(&self, text: &str) -> Option<usize> {
        let (mut wanted, mut seen) = (self.text.as_str(), text);
        let mut last = ' ';
        while let Some(next) = wanted.chars().next() {
            let shown = seen.chars().next()?;
            if self.same(next, shown) {
                (wanted, seen, last) = (&wanted[next.len_utf8()..], &seen[shown.len_utf8()..], next);
            } else if shown == ' ' && space_is_optional(last, next) {
                seen = &seen[1..];
            } else if next == ' ' && space_is_optional(last, shown) {
                wanted = &wanted[1..];
            } else {
                return None;
            }
        }
        Some(text.len() - seen.len())
    }
}

/// Layout decides whether `Total:` and `$5` have a space between them, so a reader can't know.
fn space_is_optional(before: char, after: char) -> bool {
    let splits_a_number = matches!(before, '.' | ',' | '-') && after.is_ascii_digit();
    before != ' ' && !splits_a_number && (!is_word(before) || !is_word(after))
}

/// Whether a match may begin or end at this byte.
fn is_boundary(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (Some(left), Some(right)) = (before.next(), after.next()) else { return true };
    let (far_left, far_right) = (before.next(), after.next());
    let digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let inside_word = is_word(left) && is_word(right) || is_combining_mark(right);
    let inside_number = (left.is_ascii_digit() && matches!(right, '.' | ',' | DIGIT_GAP) && digit(far_right))
        || (digit(far_left) && matches!(left, '.' | ',' | DIGIT_GAP) && right.is_ascii_digit());
    let after_minus = matches!(left, '-' | '−')
        && far_left.is_none_or(|c| !c.is_alphanumeric() && c != '-')
        && (right.is_ascii_digit() || (!right.is_alphanumeric() && right != ' ' && digit(far_right)));
    !(inside_word || inside_number || after_minus || !left.is_ascii() && super::unspaced::splits_a_word(text, at))
}

/// Scripts that are written without spaces have a boundary at every character.
fn is_word(c: char) -> bool {
    let unspaced = matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    (c.is_alphanumeric() || c == '_') && !unspaced
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(phrase: &str, text: &str) -> bool {
        Phrase::new(phrase).is_in(&fold(text))
    }

    #[test]
    fn a_part_of_a_word_or_number_is_no_match() {
        for (phrase, text) in [
            ("locked", "Unlocked"),
            ("€7", "€70"),
            ("€7", "€7,50"),
            ("250", "1,250"),
            ("234,50", "1\u{202f}234,50 €"),
            ("1", "1\u{a0}234"),
            ("2 seats", "12 seats"),
            ("4", "Balance: -4"),
            ("$4", "Balance: -$4"),
            ("1.5", "1. 5"),
            ("now here", "nowhere"),
        ] {
            assert!(!finds(phrase, text), "{phrase} in {text}");
        }
    }

    #[test]
    fn spaces_quotes_and_normal_forms_are_folded() {
        for (phrase, text) in [
            ("Amount due", "Amount\u{a0}due"),
            ("It's here", "It’s here"),
            ("café", "cafe\u{301}"),
            ("Sum: 9", "Sum:9"),
            ("1 234,50", "1\u{202f}234,50 €"),
            ("1\u{a0}234", "1 234"),
            ("team/site", "team / site"),
            ("€7", "It costs €7."),
            ("41", "Ticket AB-41"),
            ("東京", "明日は東京へ"),
        ] {
            assert!(finds(phrase, text), "{phrase} in {text}");
        }
    }

    #[test]
    fn case_counts_unless_the_phrase_is_all_lower_case() {
        assert!(finds("shipped", "SHIPPED"));
        assert!(!finds("Shipped", "not shipped"));
    }
}
