//! Values that must appear in no output.
//!
//! A distinctive secret is hidden wherever it stands, and in the encodings that it travels in. A short or common
//! one, such as `admin`, is also an ordinary word: hiding each occurrence would garble a report and give the secret
//! away, so it is hidden only where it stands as a value.

mod spelling;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spelling::Spellings;

const MASK: &str = "••••••";
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
const COMMON_PASSWORDS: [&str; 9] =
    ["password", "secret", "welcome", "testing", "default", "example", "invalid", "incorrect", "administrator"];
const SECRET_WORDS: [&str; 10] =
    ["password", "passwd", "pass", "pwd", "passphrase", "passcode", "pin", "secret", "token", "apikey"];

/// The secrets met so far. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Secrets {
    known: Arc<Mutex<Known>>,
}

#[derive(Clone, Default)]
struct Known {
    distinctive: Vec<Arc<Spellings>>,
    ordinary: Vec<String>,
}

impl Secrets {
    /// Masks this value from now on.
    pub fn remember(&self, value: &str) {
        if value.trim().is_empty() {
            return;
        }
        let mut known = self.known();
        if known.ordinary.iter().chain(known.distinctive.iter().map(|secret| &secret.value)).any(|old| old == value) {
            return;
        }
        match is_ordinary(value) {
            true => known.ordinary.push(value.to_owned()),
            false => known.distinctive.push(Spellings::of(value).into()),
        }
    }

    /// Masks the password of an address, if it has one.
    pub fn remember_in_url(&self, address: &str) {
        if let Some(password) = url::Url::parse(address).ok().as_ref().and_then(url::Url::password) {
            self.remember(&percent_encoding::percent_decode_str(password).decode_utf8_lossy());
        }
    }

    /// Whether none has been met.
    pub fn is_empty(&self) -> bool {
        let known = self.known();
        known.distinctive.is_empty() && known.ordinary.is_empty()
    }

    /// The text with every secret hidden.
    pub fn mask(&self, text: &str) -> String {
        self.mask_marked(text, 0..0).0
    }

    /// Masks a text, and moves a range of it along.
    pub fn mask_marked(&self, text: &str, mark: Range<usize>) -> (String, Range<usize>) {
        let (mut masked, mut moved) = (text.to_owned(), mark.clone());
        for hidden in self.find(text).into_iter().rev() {
            let shift = |at: usize| at - hidden.len() + MASK.len();
            if mark.start > hidden.start {
                moved.start = if mark.start >= hidden.end { shift(moved.start) } else { hidden.start };
            }
            if mark.end > hidden.start {
                moved.end = shift(moved.end.max(hidden.end));
            }
            masked.replace_range(hidden, MASK);
        }
        (masked, moved)
    }

    /// A copy that learns on its own, so that one flow's report does not depend on which flows ran before it.
    pub fn fork(&self) -> Self {
        Self { known: Arc::new(Mutex::new(self.known().clone())) }
    }

    /// Where secrets stand in a text, in order and without overlap.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let known = self.known();
        let mut found: Vec<_> = known.distinctive.iter().flat_map(|secret| secret.find(text)).collect();
        if !known.distinctive.is_empty() && text.contains('\n') {
            // A terminal wraps long lines, so a line break may stand within a secret.
            let (joined, places) =
                (text.replace('\n', ""), text.bytes().enumerate().filter(|(_, byte)| *byte != b'\n'));
            let places: Vec<_> = places.map(|(at, _)| at).collect();
            let wrapped = known.distinctive.iter().flat_map(|secret| secret.find(&joined));
            found.extend(wrapped.map(|range| places[range.start]..places[range.end - 1] + 1));
        }
        found.extend(known.ordinary.iter().flat_map(|word| occurrences_as_value(text, word)));
        found.sort_by_key(|range| range.start);
        found.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        found
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether the name of a field or a variable says that it holds a secret.
pub(crate) fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("password")
        || name.ends_with("_key")
        || name.split(|c: char| !c.is_alphanumeric()).any(|word| SECRET_WORDS.contains(&word))
}

fn is_ordinary(value: &str) -> bool {
    let length = value.chars().count();
    let uniform = value.chars().all(char::is_alphabetic) || value.chars().all(char::is_numeric);
    length < 4 || (length < 6 && uniform) || COMMON_PASSWORDS.contains(&value.to_lowercase().as_str())
}

fn occurrences<'a>(text: &'a str, sought: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    text.match_indices(sought).map(|(start, found)| start..start + found.len())
}

/// Where a word is quoted or assigned; or else, in a text that speaks of a password, wherever it stands whole.
fn occurrences_as_value(text: &str, word: &str) -> Vec<Range<usize>> {
    let around = |at: &Range<usize>| (&text[..at.start], &text[at.end..]);
    let whole = occurrences(text, word).filter(|at| {
        let (before, after) = around(at);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    });
    let (values, bare): (Vec<_>, Vec<_>) = whole.partition(|at| {
        let (before, after) = around(at);
        (before.ends_with(QUOTES) && after.starts_with(QUOTES)) || before.ends_with('=')
    });
    if !values.is_empty() || text.contains(MASK) {
        return values;
    }
    let ends_a_word = |c: char| c.is_whitespace() || matches!(c, ',' | '.');
    let is_unquoted_value = |at: &Range<usize>| {
        let (before, after) = around(at);
        before.ends_with(' ')
            && after.chars().next().is_none_or(ends_a_word)
            && before.matches('"').count() % 2 == 0
            && (names_a_secret(before) || names_a_secret(after))
    };
    bare.into_iter().filter(is_unquoted_value).collect()
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::*;

    fn knowing(value: &str) -> Secrets {
        let secrets = Secrets::default();
        secrets.remember(value);
        secrets
    }

    #[test]
    fn a_distinctive_secret_is_hidden_in_each_encoding() {
        let secrets = knowing("s3cr \"é\"/&!");
        for text in [
            "s3cr \"é\"/&!",
            "s3cr+%22%C3%A9%22%2F%26%21",
            "s3cr%20%22%c3%a9%22/&!",
            "s3cr%2520%2522%25C3%25A9%2522%252F%2526!",
            "s3cr%20%5C%22%C3%A9%5C%22%2F%26!",
            r#"s3cr \"é\"/&!"#,
            r#"s3cr \"\u00e9\"\/\u0026!"#,
            r#"s3cr \\\"é\\\"/&!"#,
            "s3cr &quot;&#233;&#34;&#x2F;&amp;!",
        ] {
            assert_eq!(secrets.mask(&format!("a{text}b")), "a••••••b");
        }
        for user in ["", "a:", "an:", "ann:"] {
            let masked = secrets.mask(&STANDARD.encode(format!("{user}s3cr \"é\"/&!")));
            assert!(masked.contains(MASK) && masked.chars().count() <= 16, "{masked}");
        }
    }

    #[test]
    fn an_ordinary_word_is_hidden_only_as_a_value() {
        let cases = [
            ("a", r#"Type "a" into a Password field"#, r#"Type "••••••" into a Password field"#),
            ("a", "a tab named Dashboard", "a tab named Dashboard"),
            ("admin", "Go to /admin/password_change/", "Go to /admin/password_change/"),
            ("admin", "Fill Password with admin", "Fill Password with ••••••"),
            ("admin", "/login?pw=admin&next=/admin", "/login?pw=••••••&next=/admin"),
            ("password", "the password field is empty", "the password field is empty"),
        ];
        for (secret, text, expected) in cases {
            let secrets = knowing(secret);
            assert_eq!(secrets.mask(text), expected);
            assert_eq!(secrets.mask(expected), expected, "masking twice changes nothing");
        }
    }

    #[test]
    fn overlapping_secrets_leave_nothing_between_them() {
        let secrets = knowing("abcdef12");
        secrets.remember("ef12ghij");
        assert_eq!(secrets.mask("<abcdef12ghij>"), "<••••••>");
    }

    #[test]
    fn a_secret_is_hidden_across_a_wrapped_line() {
        assert_eq!(knowing("hunter22").mask("a\nkey=hun\nter22\nb"), "a\nkey=••••••\nb");
    }

    #[test]
    fn the_start_of_a_secret_is_hidden_where_a_text_was_cut() {
        assert_eq!(knowing("hunter22").mask("\"Hello, hunter2…\" and hunt"), "\"Hello, ••••••…\" and hunt");
        assert_eq!(knowing("red fox/22").mask("?key=red%20fox%2…"), "?key=••••••…");
    }

    #[test]
    fn a_mark_stays_on_its_words() {
        let secrets = knowing("hunter22");
        for (mark, expected) in
            [(0..4, "Type"), (5..13, MASK), (7..9, MASK), (17..20, "Box"), (7..20, "•••••• in Box ")]
        {
            let (masked, moved) = secrets.mask_marked("Type hunter22 in Box hunter22", mark);
            assert_eq!(&masked[moved], expected.trim_end());
        }
    }
}
