//! Prints values and keys.

use std::fmt::{self, Display, Formatter, Write};

use crate::line::{self, Line};
use crate::words::Kind;
use crate::words::vocabulary::KEYS;
use crate::{Chord, Key, Modifiers, Part, Text};

impl Display for Text {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.quoted { quoted(self) } else { self.plain().into() })
    }
}

/// In the first kind of quotes that gives the very text back.
pub(super) fn quoted(text: &Text) -> String {
    in_quotes(text, ['"', '\'', '`'])
}

pub(super) fn code(text: &Text) -> String {
    in_quotes(text, ['`', '"', '\''])
}

fn in_quotes(text: &Text, marks: [char; 3]) -> String {
    let plain = text.plain();
    let is_safe = !plain.contains(char::is_control)
        && !plain.ends_with('\\')
        && references(&line::parts(&plain)).eq(references(&text.parts));
    let reads_back = |written: &String| {
        let kinds = Line::parse(written, 1, 0).tokens.into_iter().map(|token| token.kind);
        kinds.eq([Kind::Quoted(line::parts(&plain).into())])
    };
    let free = marks.into_iter().filter(|&mark| is_safe && !plain.contains(mark));
    let mut candidates = free.map(|mark| format!("{mark}{plain}{mark}"));
    candidates.find(|written| !plain.contains(['\\', '’', '”']) || reads_back(written)).unwrap_or_else(|| escaped(text))
}

fn references(parts: &[Part]) -> impl Iterator<Item = &Part> {
    parts.iter().filter(|part| !matches!(part, Part::Literal(_)))
}

fn escaped(text: &Text) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | '{' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\r' => "\\r".into(),
        '\t' => "\\t".into(),
        _ if letter.is_control() => letter.escape_unicode().to_string(),
        _ => letter.into(),
    };
    let part = |part: &Part| match part {
        Part::Literal(literal) => literal.chars().map(escape).collect(),
        reference => reference.to_string(),
    };
    format!("$\"{}\"", text.parts.iter().map(part).collect::<String>())
}

pub(super) fn bare_or_quoted(name: &str) -> String {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word { name.into() } else { quoted(&Text::quoted(name)) }
}

/// An address needs no quotes, unless a part of it could be read as syntax.
pub(super) fn address(text: &Text) -> Option<String> {
    let plain = text.plain();
    let is_word = plain.chars().all(|c| c.is_ascii_alphanumeric() || "/:.-_?=&#%~+@".contains(c))
        && !plain.ends_with(['.', ':', '?']);
    (is_word && crate::read::is_address(&plain)).then(|| plain.into())
}

impl Display for Modifiers {
    /// Each name is followed by a plus sign, ready for the key.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = [(self.control, "Control+"), (self.alt, "Alt+"), (self.shift, "Shift+"), (self.meta, "Meta+")];
        names.iter().filter(|name| name.0).try_for_each(|name| f.write_str(name.1))
    }
}

impl Display for Chord {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.modifiers, self.key)
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = KEYS.iter().find(|(_, key)| key == self).and_then(|(names, _)| names.split('|').next());
        match (name, self) {
            (None, Self::Char(letter)) => f.write_char(*letter),
            (None, Self::Function(number)) => write!(f, "F{number}"),
            (name, _) => f.write_str(name.unwrap_or_default()),
        }
    }
}
