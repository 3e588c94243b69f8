//! What the shape of words says, where the grammar could not read them whole.

use std::ops::Range;

use flow_syntax::{Part, Text};

/// Openings that can only begin a check.
const VERIFYING: &[&str] = &[
    "verify",
    "assert",
    "ensure",
    "expect",
    "validate",
    "make sure",
    "check that",
    "check if",
    "check whether",
    "confirm that",
    "see that",
    "see if",
    "wait for",
    "wait until",
];
/// `Check the terms box` and `Confirm the order` are actions, unless a verb of state follows.
const EITHER: &[&str] = &["check", "confirm"];
const STATING: &[&str] = &[
    "is",
    "are",
    "was",
    "were",
    "has",
    "have",
    "should",
    "must",
    "can",
    "cannot",
    "does",
    "shows",
    "displays",
    "contain",
    "contains",
    "includes",
    "appear",
    "appears",
    "exist",
    "exists",
    "says",
    "matches",
    "equals",
    "looks",
    "loads",
    "remains",
    "successfully",
];
/// After one of these, a verb of state belongs to another clause: `Flag whatever is late`.
const ENDING: &[&str] = &[
    "that", "which", "who", "whose", "what", "whatever", "where", "when", "while", "if", "unless", "until", "so",
    "once", "because", "you", "then",
];
/// No order begins with one of these.
const SUBJECTS: &[&str] =
    &["the", "there", "this", "these", "it", "a", "an", "all", "no", "each", "every", "nothing", "my"];
const ASKING: &[&str] = &["what", "which", "who", "when", "where", "how"];
const KEEPING: &[&str] = &["save", "store", "remember", "extract", "note", "get", "read"];

/// The words outside quotes, in lower case and without the marks around them, each with its place.
fn bare_words(text: &str) -> Vec<(Range<usize>, String)> {
    let quotes = quotations(text);
    let starts = text.split_whitespace().map(|word| (word.as_ptr() as usize - text.as_ptr() as usize, word));
    let next_quote = |at: usize| quotes.get(quotes.partition_point(|quote| quote.end < at));
    let outside = starts.filter(|(at, word)| next_quote(*at).is_none_or(|quote| quote.start >= at + word.len()));
    let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().replace('’', "'");
    outside.map(|(at, word)| (at..at + word.len(), bare(word))).collect()
}

pub(super) fn words_outside_quotes(text: &str) -> Vec<String> {
    bare_words(text).into_iter().map(|(_, word)| word).collect()
}

/// What stands in quotes. An apostrophe within a word quotes nothing.
pub(super) fn quotations(text: &str) -> Vec<Range<usize>> {
    // Where one mark is never closed, no later one of its kind is.
    let (mut found, mut from, mut unclosed) = (Vec::new(), 0, Vec::new());
    for (at, mark) in text.char_indices() {
        let Some((_, close)) =
            [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')].into_iter().find(|pair| pair.0 == mark)
        else {
            continue;
        };
        if at < from || unclosed.contains(&mark) || text[..at].ends_with(char::is_alphanumeric) {
            continue;
        }
        let start = at + mark.len_utf8();
        let mut ends = text[start..].match_indices(close).map(|(end, _)| start + end);
        if let Some(end) = ends.find(|end| !text[end + close.len_utf8()..].starts_with(char::is_alphanumeric)) {
            found.push(start..end);
            from = end + close.len_utf8();
        } else {
            unclosed.push(mark);
        }
    }
    found
}

fn opens_with(words: &[String], openings: &[&str]) -> bool {
    openings
        .iter()
        .any(|opening| words.iter().map(String::as_str).take(opening.split(' ').count()).eq(opening.split(' ')))
}

/// Whether the words open with a verb of checking, and mean it so.
pub(super) fn asks_to_verify(text: &str) -> bool {
    let words = words_outside_quotes(text);
    let mut main_clause = words.iter().take_while(|word| !ENDING.contains(&word.as_str()) && *word != "and");
    opens_with(&words, VERIFYING) || opens_with(&words, EITHER) && main_clause.any(|word| is_stating(word))
}

/// Whether the words state something, which a model must then judge and may not bring about.
pub(super) fn is_claim(text: &str) -> bool {
    let words = bare_words(text);
    let ends_at = |marks: &[char]| words.iter().position(|(at, _)| text[at.clone()].ends_with(marks));
    let first_sentence = words.iter().take(ends_at(&['.', ';']).map_or(usize::MAX, |last| last + 1));
    let mut main_clause = first_sentence.map(|(_, word)| word.as_str()).take_while(|word| !ENDING.contains(word));
    let opens_as_subject = match words_outside_quotes(text).iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["the" | "a", "user" | "customer" | "visitor" | "admin", ..] => false,
        [first, ..] => SUBJECTS.contains(&first),
        [] => false,
    };
    // `The tenant has left: end the lease` only sets the scene for an order.
    let is_stated = ends_at(&[':']).is_none() && (opens_as_subject || main_clause.any(is_stating));
    asks_to_verify(text) || is_stated
}

fn is_stating(word: &str) -> bool {
    STATING.contains(&word) || word.ends_with("n't")
}

/// Whether a line that the grammar reads as `field: value` has a whole statement before its colon.
pub(super) fn sets_the_scene(text: &str) -> bool {
    text.split_once(": ")
        .is_some_and(|(scene, _)| words_outside_quotes(scene).iter().skip(1).any(|word| is_stating(word)))
}

pub(super) fn is_wait(text: &str) -> bool {
    opens_with(&words_outside_quotes(text), &["wait"])
}

/// Cuts a line before each check in it. It cuts at `then` too, after a check and beside words that are `plain`.
pub(super) fn pieces(text: &str, is_plain: impl Fn(&str) -> bool) -> Vec<&str> {
    let words = bare_words(text);
    let is_seam = |word: &str| matches!(word, "and" | "then");
    let (mut pieces, mut start) = (Vec::new(), 0);
    let openings = words.iter().filter(|(_, word)| !is_seam(word) && !text.contains('\n'));
    for at in openings.map(|(at, _)| at.start) {
        let before = text[start..at].trim_end();
        let mut piece = before;
        for seam in [" then", " Then", " and"] {
            piece = piece.strip_suffix(seam).unwrap_or(piece);
        }
        piece = piece.trim_end_matches([' ', ',', '.', ';']);
        let is_sequel = before.to_lowercase().ends_with(" then")
            && (asks_to_verify(piece) || is_plain(piece) || is_plain(&text[at..]));
        if piece != before && (is_sequel || asks_to_verify(&text[at..])) {
            pieces.push(piece);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What is repeated, and what ends it.
pub(super) fn until(text: &str) -> Option<(&str, &str)> {
    let (at, _) = bare_words(text).into_iter().skip(1).find(|(_, word)| word == "until")?;
    let (body, end) = (text[..at.start].trim_end_matches([' ', ',']), text[at.end..].trim());
    (!end.is_empty() && !text.contains('\n')).then_some((body, end))
}

/// What is to be read, and the variable that keeps it. `Save the post as draft` is an action.
pub(super) fn reading(text: &str) -> Option<(&str, Option<&str>)> {
    let words = words_outside_quotes(text);
    if opens_with(&words, ASKING) && text.ends_with('?') {
        return Some((text, None));
    }
    let (what, name) = text.split_once(' ')?.1.rsplit_once(" as ").filter(|_| opens_with(&words, KEEPING))?;
    let marked = name.strip_prefix("${").and_then(|name| name.strip_suffix('}'));
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let name = marked.or(Some(name).filter(|name| words[0] != "save" || name.contains('_'))).filter(is_name)?;
    Some((what, Some(name)))
}

/// Each reference in the words, as the grammar reads it.
pub(in crate::step) fn references_in(text: &str) -> Vec<(Range<usize>, Part)> {
    let starts = text.char_indices().filter_map(|(at, _)| {
        let close = [("${", "}"), ("{{", "}}")].into_iter().find(|(open, _)| text[at..].starts_with(open))?.1;
        Some(at..at + text[at..].find(close)? + close.len())
    });
    let reference = |range: Range<usize>| match <[Part; 1]>::try_from(Text::parse(&text[range.clone()]).parts) {
        Ok([Part::Literal(_)]) | Err(_) => None,
        Ok([part]) => Some((range, part)),
    };
    starts.filter_map(reference).collect()
}

/// What follows `password`, `API key` and their like, if it is quoted or is no plain word.
pub(crate) fn passwords_in(text: &str) -> Vec<&str> {
    let (words, quotes) = (bare_words(text), quotations(text));
    let names_one = |index: usize| match words[index].1.as_str() {
        "password" | "passphrase" | "passcode" | "pin" | "token" | "secret" => true,
        "key" => {
            index > 0 && matches!(words[index - 1].1.as_str(), "api" | "access" | "secret" | "licence" | "license")
        }
        _ => false,
    };
    let value_after = |index: usize| {
        let rest = text[words[index].0.end..].trim_start();
        let rest = ["is ", "of ", "to ", "= "].iter().find_map(|link| rest.strip_prefix(link)).unwrap_or(rest);
        let start = text.len() - rest.len();
        let quoted =
            quotes.iter().find(|quote| Some(quote.start) == rest.chars().next().map(|mark| start + mark.len_utf8()));
        let word = rest.split_whitespace().next()?.trim_end_matches([',', '.', ';']);
        let is_plain = word.trim_end_matches([':', ')', '?']).chars().skip(1).all(|c| c.is_lowercase());
        quoted.map(|quote| &text[quote.clone()]).or((!is_plain).then_some(word))
    };
    let values = (0..words.len()).filter(|&index| names_one(index)).filter_map(value_after);
    values.filter(|value| references_in(value).is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_are_cut_out_of_a_goal() {
        for (text, expected) in [
            ("Plant a tree and verify \"1 tree\" is visible", &["Plant a tree", "verify \"1 tree\" is visible"][..]),
            ("Plant one, and then make sure it grows, then water it", &["Plant one", "make sure it grows", "water it"]),
            ("Write \"stop, verify twice\" on the sign", &["Write \"stop, verify twice\" on the sign"]),
            ("Click \"Dig\", then find a bulb, then plant it", &["Click \"Dig\"", "find a bulb, then plant it"]),
            ("Fill the basket and confirm the order", &["Fill the basket and confirm the order"]),
            ("Plant \"oak\" and confirm the count is 2", &["Plant \"oak\"", "confirm the count is 2"]),
        ] {
            assert_eq!(pieces(text, |words| words == "Click \"Dig\""), expected);
        }
    }

    #[test]
    fn an_order_is_told_from_a_claim() {
        for order in [
            "Confirm the booking",
            "Check every seat that is free",
            "The tenant has left: end the lease",
            "Prune whatever has wilted",
        ] {
            assert!(!is_claim(order), "{order}");
        }
        for claim in [
            "Check the total is sane",
            "The chart is sane",
            "Make sure nothing overlaps",
            "job 'weed' is finished",
            "The gallery scrolls smoothly",
        ] {
            assert!(is_claim(claim), "{claim}");
        }
    }

    #[test]
    fn very_many_quote_marks_are_read_in_one_pass() {
        assert!(quotations(&"\"a ".repeat(200_000)).is_empty());
        assert_eq!(words_outside_quotes(&"'a b' c ".repeat(200_000)), vec!["c"; 200_000]);
    }

    #[test]
    fn a_password_is_told_from_talk_of_one() {
        assert_eq!(passwords_in("Enrol with the password Tr0ut-9, then the API key 'a b'"), ["Tr0ut-9", "a b"]);
        assert!(
            passwords_in("Reset the password of Ann, then leave the password field with password ${it}").is_empty()
        );
    }
}
