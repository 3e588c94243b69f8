//! The keys of a US keyboard, and how text is split into keystrokes.

use flow_engine::action::{Chord, Key, Modifiers};

/// Longer text is inserted up to its last character, as a keystroke costs about a millisecond.
const MOST_KEYSTROKES: usize = 40;

/// The physical key, its legacy key code, and what it types without and with Shift.
const PUNCTUATION: [(&str, u32, char, char); 12] = [
    ("Space", 32, ' ', ' '),
    ("Semicolon", 186, ';', ':'),
    ("Equal", 187, '=', '+'),
    ("Comma", 188, ',', '<'),
    ("Minus", 189, '-', '_'),
    ("Period", 190, '.', '>'),
    ("Slash", 191, '/', '?'),
    ("Backquote", 192, '`', '~'),
    ("BracketLeft", 219, '[', '{'),
    ("Backslash", 220, '\\', '|'),
    ("BracketRight", 221, ']', '}'),
    ("Quote", 222, '\'', '"'),
];
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

/// The keys that type nothing printable, with their names in key events and their legacy codes.
const NAMED: [(Key, &str, u32); 14] = [
    (Key::Enter, "Enter", 13),
    (Key::Tab, "Tab", 9),
    (Key::Escape, "Escape", 27),
    (Key::Backspace, "Backspace", 8),
    (Key::Delete, "Delete", 46),
    (Key::Insert, "Insert", 45),
    (Key::Home, "Home", 36),
    (Key::End, "End", 35),
    (Key::PageUp, "PageUp", 33),
    (Key::PageDown, "PageDown", 34),
    (Key::Up, "ArrowUp", 38),
    (Key::Down, "ArrowDown", 40),
    (Key::Left, "ArrowLeft", 37),
    (Key::Right, "ArrowRight", 39),
];

/// One key, as its events describe it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub key: String,
    pub code: String,
    pub key_code: u32,
    /// What it types.
    pub text: String,
    pub modifiers: Modifiers,
}

impl From<Chord> for Stroke {
    fn from(Chord { mut modifiers, key }: Chord) -> Self {
        let (key, code, key_code, text) = match key {
            Key::Char(character) => {
                let (code, key_code, plain, shifted) =
                    key_that_types(character).unwrap_or((String::new(), 0, character, character));
                let typed = if modifiers.shift { shifted } else { character };
                modifiers.shift |= typed != plain;
                (typed.to_string(), code, key_code, typed.to_string())
            }
            Key::Function(number) => {
                (format!("F{number}"), format!("F{number}"), 111 + u32::from(number), String::new())
            }
            key => {
                let (_, name, key_code) = NAMED.into_iter().find(|named| named.0 == key).unwrap_or((key, "", 0));
                (name.into(), name.into(), key_code, if key == Key::Enter { "\r".into() } else { String::new() })
            }
        };
        let shortcut = modifiers.control || modifiers.alt || modifiers.meta;
        Self { key, code, key_code, text: if shortcut { String::new() } else { text }, modifiers }
    }
}

fn key_that_types(character: char) -> Option<(String, u32, char, char)> {
    if character.is_ascii_alphabetic() {
        let upper = character.to_ascii_uppercase();
        return Some((format!("Key{upper}"), upper.into(), character.to_ascii_lowercase(), upper));
    }
    let digit =
        ('0'..='9').zip(SHIFTED_DIGITS.chars()).find(|&(plain, shifted)| character == plain || character == shifted);
    if let Some((plain, shifted)) = digit {
        return Some((format!("Digit{plain}"), plain.into(), plain, shifted));
    }
    let (code, key_code, plain, shifted) =
        PUNCTUATION.into_iter().find(|key| character == key.2 || character == key.3)?;
    Some((code.into(), key_code, plain, shifted))
}

/// The modifier keys themselves, in the order that they go down, each with those that are held by then.
pub(crate) fn modifier_strokes(wanted: Modifiers) -> Vec<Stroke> {
    let mut held = Modifiers::default();
    let mut strokes = Vec::new();
    let mut press = |key: &str, key_code, hold: fn(&mut Modifiers) -> &mut bool| {
        if *hold(&mut { wanted }) {
            *hold(&mut held) = true;
            strokes.push(Stroke {
                key: key.into(),
                code: format!("{key}Left"),
                key_code,
                text: String::new(),
                modifiers: held,
            });
        }
    };
    press("Control", 17, |held| &mut held.control);
    press("Alt", 18, |held| &mut held.alt);
    press("Meta", 91, |held| &mut held.meta);
    press("Shift", 16, |held| &mut held.shift);
    strokes
}

/// Reads a chord as Playwright writes it, such as `Control+Shift+ArrowLeft`.
pub(crate) fn parse_chord(written: &str) -> Option<Chord> {
    let (held, name) = match written.strip_suffix('+') {
        Some(held) => (held.strip_suffix('+').unwrap_or(held), "+"),
        None => written.rsplit_once('+').unwrap_or(("", written)),
    };
    let mut modifiers = Modifiers::default();
    for modifier in held.split('+').filter(|name| !name.is_empty()) {
        *match modifier {
            "ControlOrMeta" if cfg!(target_os = "macos") => &mut modifiers.meta,
            "Control" | "ControlOrMeta" => &mut modifiers.control,
            "Alt" => &mut modifiers.alt,
            "Shift" => &mut modifiers.shift,
            "Meta" => &mut modifiers.meta,
            _ => return None,
        } = true;
    }
    let bare = name.strip_prefix("Key").map(str::to_lowercase).or_else(|| name.strip_prefix("Digit").map(String::from));
    let key = match bare.as_deref().unwrap_or(name).parse() {
        Ok(character) => Key::Char(character),
        Err(_) if name == "Space" => Key::Char(' '),
        Err(_) => match NAMED.iter().find(|named| named.1 == name) {
            Some(named) => named.0,
            None => Key::Function(name.strip_prefix('F')?.parse().ok().filter(|number| (1..=12).contains(number))?),
        },
    };
    Some(Chord { modifiers, key })
}

/// A stretch of text that is put in in one way.
#[derive(Debug, PartialEq)]
pub(crate) enum Typing<'t> {
    /// A keystroke for each character.
    Keys(&'t str),
    /// As an input method would. No key is pressed, so a line break or a tab is only text.
    Insert(&'t str),
}

/// Splits text into what is typed key by key and what is inserted. An editor would read keys as markup or close
/// brackets by itself, so it gets only the last character as a key.
pub(crate) fn plan_typing(text: &str, editor: bool) -> Vec<Typing<'_>> {
    let keys_from = if editor || text.len() > MOST_KEYSTROKES { text.len().saturating_sub(1) } else { 0 };
    let is_key = |index: usize| {
        let byte = text.as_bytes()[index];
        index >= keys_from && if editor { byte.is_ascii_alphanumeric() } else { matches!(byte, b' '..=b'~') }
    };
    let mut plan = Vec::new();
    let mut start = 0;
    for end in 1..=text.len() {
        if end == text.len() || is_key(end) != is_key(start) {
            plan.push(if is_key(start) { Typing::Keys } else { Typing::Insert }(&text[start..end]));
            start = end;
        }
    }
    plan
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_key_that_types_it() {
        for character in ' '..='~' {
            let stroke = Stroke::from(Chord::from(Key::Char(character)));
            assert_eq!(stroke.text, character.to_string());
            assert_ne!(stroke.key_code, 0, "{character}");
        }
    }

    #[test]
    fn control_characters_and_other_scripts_are_inserted() {
        use Typing::{Insert, Keys};
        assert_eq!(plan_typing("a\n\té東b", false), [Keys("a"), Insert("\n\té東"), Keys("b")]);
        assert_eq!(plan_typing("* é (x", true), [Insert("* é ("), Keys("x")]);
        assert_eq!(plan_typing("xé", true), [Insert("xé")]);
    }

    #[test]
    fn chords_are_read_as_playwright_writes_them() {
        let control = Modifiers { control: true, ..Modifiers::default() };
        assert_eq!(parse_chord("Control++"), Some(Chord { modifiers: control, key: Key::Char('+') }));
        assert_eq!(parse_chord("Control+KeyA"), Some(Chord { modifiers: control, key: Key::Char('a') }));
        assert_eq!(parse_chord("ArrowUp"), Some(Key::Up.into()));
        assert_eq!(parse_chord("Hyper+a"), None);
    }
}
