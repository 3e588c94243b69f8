//! Compares two values: as text, as numbers, or as addresses.

use flow_syntax::{Bound, Comparison, Quantity};
use percent_encoding::percent_decode_str;

use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::pattern::Pattern;
use crate::screen::phrase::Phrase;
use crate::screen::{DIGIT_GAP, fold};

/// What kind of value is compared, which says what "is" and "contains" mean for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Medium {
    /// Words on a screen: a figure may come with its unit.
    Prose,
    /// What a field, variable or file holds: case always counts.
    Data,
    /// An address, which has no words.
    Url,
}

pub(super) fn compare(seen: &str, comparison: Comparison, expected: &str, medium: Medium) -> Result<bool, Fault> {
    let (phrase, folded) = (Phrase::new(expected), fold(seen));
    Ok(match comparison {
        Comparison::Matches => Pattern::new(expected)?.is_in(seen)?,
        Comparison::Number(bound) => is_bounded(number(seen)?, bound, number(expected)?),
        _ if medium == Medium::Url => compare_url(seen, comparison, expected),
        Comparison::Equals if medium == Medium::Data => {
            folded.replace(DIGIT_GAP, " ") == fold(expected).replace(DIGIT_GAP, " ")
        }
        Comparison::Equals => {
            phrase.is_all_of(&folded)
                || phrase.is_all_of(bare_value(&folded, expected))
                || is_bare_number(expected) && number_in(seen).is_some_and(|seen| Some(seen) == number_in(expected))
        }
        _ if phrase.is_empty() => return Err(Fault::new(FailureKind::Flow, "there is no text to look for")),
        Comparison::Contains => phrase.is_in(&folded),
        Comparison::StartsWith => phrase.starts(&folded),
        Comparison::EndsWith => phrase.ends(&folded),
    })
}

/// A value without the marks that set it in a line. Of `Ann <ann@shop.test>`, the address, if an address is expected.
fn bare_value<'t>(seen: &'t str, expected: &str) -> &'t str {
    let seen = seen.strip_suffix(['.', '!']).filter(|rest| !rest.ends_with('.')).unwrap_or(seen);
    match seen.strip_suffix('>').and_then(|rest| rest.split_once('<')) {
        Some((name, address)) if !address.contains('<') => if expected.contains('@') { address } else { name }.trim(),
        _ => seen,
    }
}

fn compare_url(seen: &str, comparison: Comparison, expected: &str) -> bool {
    let decode = |url: &str| percent_decode_str(url).decode_utf8_lossy().into_owned();
    let (seen, expected) = (decode(seen), decode(expected));
    let seen = if expected.contains(char::is_uppercase) { seen } else { seen.to_lowercase() };
    let (url, wanted) = (seen.trim_end_matches('/'), expected.trim_end_matches('/'));
    let splits_a_number = |at: usize| {
        seen[..at].ends_with(|c: char| c.is_ascii_digit()) && seen[at..].starts_with(|c: char| c.is_ascii_digit())
    };
    let mut places = seen
        .match_indices(&expected)
        .map(|(at, _)| at)
        .filter(|&at| !splits_a_number(at) && !splits_a_number(at + expected.len()));
    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    let path = after_scheme.find(['/', '?', '#']).map_or("", |at| &after_scheme[at..]);
    match comparison {
        Comparison::Contains => places.next().is_some(),
        Comparison::StartsWith => places.any(|at| {
            at == 0 || url.len().checked_sub(at).is_some_and(|rest| rest == after_scheme.len() || rest == path.len())
        }),
        Comparison::EndsWith if wanted.is_empty() => seen.ends_with('/'),
        Comparison::EndsWith => url.ends_with(wanted) && !splits_a_number(url.len() - wanted.len()),
        _ => {
            // A path says nothing about the query; an app that routes by fragment keeps its path there.
            let route = path.split_once("#/").map(|(_, route)| format!("/{route}"));
            let path = route.as_deref().filter(|_| !expected.contains('#')).unwrap_or(path);
            let bare_path = path.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
            [url, after_scheme].contains(&wanted) || expected.starts_with('/') && [path, bare_path].contains(&wanted)
        }
    }
}

pub(super) fn is_within(count: f64, quantity: &Quantity) -> Result<bool, Fault> {
    Ok(is_bounded(count, quantity.bound, number(&quantity.number.plain())?))
}

pub(crate) fn is_bounded(seen: f64, bound: Bound, expected: f64) -> bool {
    match bound {
        Bound::Exactly => seen == expected,
        Bound::AtLeast => seen >= expected,
        Bound::AtMost => seen <= expected,
        Bound::MoreThan => seen > expected,
        Bound::LessThan => seen < expected,
    }
}

fn number(text: &str) -> Result<f64, Fault> {
    number_in(text).ok_or_else(|| Fault::new(FailureKind::Check, format!("{} is not one number", excerpt(text))))
}

pub(super) fn is_bare_number(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ',' | '-'))
}

/// The numbers in a text, as they are written, each with its sign.
pub(super) fn numerals(text: &str) -> impl Iterator<Item = String> + '_ {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.find(|c: char| c.is_ascii_digit())?;
        let length =
            rest[start..].find(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ',')).unwrap_or(rest.len() - start);
        let before = rest[..start].trim_end_matches(['$', '€', '£', '¥']);
        let negative = before.strip_suffix(['-', '−']).is_some_and(|before| {
            !before.ends_with(char::is_alphanumeric)
                && (start < rest.len() && (rest.len() == text.len() || !before.is_empty()))
        });
        let digits = rest[start..start + length].trim_end_matches(['.', ',']);
        rest = &rest[start + length..];
        Some(format!("{}{digits}", if negative { "-" } else { "" }))
    })
}

/// The value of the only number in a text: `$1,234.50` and `1.234,50 €` are the same. `1.2k` is none.
pub(crate) fn number_in(text: &str) -> Option<f64> {
    let mut all = numerals(text);
    let numeral = all.next().filter(|_| all.next().is_none())?;
    let after = &text[text.rfind(|c: char| c.is_ascii_digit())? + 1..];
    if after.starts_with(['k', 'K', 'M', 'B', '+']) && !after[1..].starts_with(char::is_alphabetic) {
        return None;
    }
    let groups: Vec<_> = numeral.split(['.', ',']).collect();
    let marks: Vec<_> = numeral.matches(['.', ',']).collect();
    let last_is_decimal = match marks[..] {
        [] => false,
        [mark] => mark == "." || groups[1].len() != 3,
        [first, .., last] => first != last,
    };
    let (whole, fraction) = groups.split_at(groups.len() - usize::from(last_is_decimal));
    whole[1..]
        .iter()
        .all(|group| group.len() == 3)
        .then(|| format!("{}.{}", whole.concat(), fraction.concat()).parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_however_it_is_grouped() {
        for (text, value) in [
            ("$1,234.50", 1234.5),
            ("1.234,50 €", 1234.5),
            ("-$4", -4.0),
            ("1,200 sold", 1200.0),
            ("4,5", 4.5),
            ("AB-7.", 7.0),
        ] {
            assert_eq!(number_in(text), Some(value), "{text}");
        }
        for text in ["3 of 9", "1.4.2", "1.2k", "99+", "none"] {
            assert_eq!(number_in(text), None, "{text}");
        }
    }

    #[test]
    fn a_path_equals_an_address_only_as_a_whole() {
        let is = |url, path| compare_url(url, Comparison::Equals, path);
        assert!(is("https://shop.test/cart/?step=2", "/cart"));
        assert!(is("https://shop.test/#/cart", "/cart"));
        assert!(is("https://shop.test/", "/"));
        assert!(!is("https://shop.test/#/cart", "/"));
        assert!(!is("https://shop.test/login?next=/cart", "/cart"));
        assert!(!is("https://shop.test/old/cart", "/cart"));
    }

    #[test]
    fn an_address_does_not_contain_part_of_a_number() {
        assert!(!compare_url("https://shop.test/?page=10", Comparison::Contains, "page=1"));
        assert!(compare_url("https://shop.test/?q=red%20hat", Comparison::Contains, "q=red hat"));
    }
}
