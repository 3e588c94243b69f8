//! The bytes that xterm sends for keys and pastes.

use alacritty_terminal::term::TermMode;
use flow_engine::DriverError;
use flow_engine::action::{Chord, Key, Modifiers};

const FUNCTION_CODES: [u8; 8] = [15, 17, 18, 19, 20, 21, 23, 24];

pub(super) fn press(chord: Chord, mode: TermMode) -> Result<String, DriverError> {
    let reason = if chord.modifiers.meta {
        "a terminal gets no Command or Windows key; its Meta key is Alt"
    } else if let Some(input) = encode(chord, mode) {
        return Ok(input);
    } else {
        "a terminal has no code for that key with those modifiers"
    };
    Err(DriverError::Unsupported(reason.into()))
}

fn encode(Chord { modifiers, key }: Chord, mode: TermMode) -> Option<String> {
    let Modifiers { control, alt, shift, .. } = modifiers;
    let held = 1 + u8::from(shift) + 2 * u8::from(alt) + 4 * u8::from(control);
    let lettered = |introducer, letter| match held {
        1 => Some(format!("\x1b{introducer}{letter}")),
        _ => Some(format!("\x1b[1;{held}{letter}")),
    };
    let numbered = |number| Some(if held == 1 { format!("\x1b[{number}~") } else { format!("\x1b[{number};{held}~") });
    let cursor = if mode.contains(TermMode::APP_CURSOR) { 'O' } else { '[' };
    let plain = match (key, control, shift) {
        (Key::Up, ..) => return lettered(cursor, 'A'),
        (Key::Down, ..) => return lettered(cursor, 'B'),
        (Key::Right, ..) => return lettered(cursor, 'C'),
        (Key::Left, ..) => return lettered(cursor, 'D'),
        (Key::Home, ..) => return lettered(cursor, 'H'),
        (Key::End, ..) => return lettered(cursor, 'F'),
        (Key::Insert, ..) => return numbered(2),
        (Key::Delete, ..) => return numbered(3),
        (Key::PageUp, ..) => return numbered(5),
        (Key::PageDown, ..) => return numbered(6),
        (Key::Function(number @ 1..=4), ..) => return lettered('O', char::from(b'O' + number)),
        (Key::Function(number), ..) => return numbered(*FUNCTION_CODES.get(usize::from(number.checked_sub(5)?))?),
        (Key::Enter, false, false) if mode.contains(TermMode::LINE_FEED_NEW_LINE) => "\r\n".into(),
        (Key::Enter, false, false) => "\r".into(),
        (Key::Tab, false, false) => "\t".into(),
        (Key::Tab, false, true) => "\x1b[Z".into(),
        (Key::Escape, false, false) => "\x1b".into(),
        (Key::Backspace, false, false) => "\x7f".into(),
        (Key::Backspace, true, false) => "\x08".into(),
        (Key::Char(c), false, false) => c.to_string(),
        (Key::Char(c), false, true) if c.is_alphabetic() => c.to_uppercase().collect(),
        (Key::Char(c), true, false) => control_code(c)?.to_string(),
        _ => return None,
    };
    Some(if alt { format!("\x1b{plain}") } else { plain })
}

fn control_code(c: char) -> Option<char> {
    Some(match c {
        '@'..='_' | 'a'..='z' => char::from(c as u8 & 0x1f),
        ' ' | '2' => '\0',
        '6' => '\x1e',
        '/' | '-' => '\x1f',
        '?' => '\x7f',
        _ => return None,
    })
}

pub(super) fn paste(text: &str, mode: TermMode) -> String {
    let text = text.replace("\r\n", "\r").replace('\n', "\r");
    if mode.contains(TermMode::BRACKETED_PASTE) {
        // With an escape of its own the text could end the paste, and have the rest taken as keys.
        format!("\x1b[200~{}\x1b[201~", text.replace('\x1b', ""))
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(held: &str, key: Key) -> Option<String> {
        let has = |letter| held.contains(letter);
        let modifiers = Modifiers { control: has('C'), alt: has('A'), shift: has('S'), meta: has('M') };
        press(Chord { modifiers, key }, TermMode::empty()).ok()
    }

    #[test]
    fn keys_are_those_of_xterm() {
        for (held, key, expected) in [
            ("C", Key::Char('c'), "\x03"),
            ("C", Key::Char(' '), "\0"),
            ("CA", Key::Char(']'), "\x1b\x1d"),
            ("AS", Key::Char('x'), "\x1bX"),
            ("S", Key::Tab, "\x1b[Z"),
            ("C", Key::Left, "\x1b[1;5D"),
            ("", Key::Function(1), "\x1bOP"),
            ("S", Key::Function(4), "\x1b[1;2S"),
            ("", Key::Function(5), "\x1b[15~"),
            ("", Key::Function(12), "\x1b[24~"),
            ("A", Key::Delete, "\x1b[3;3~"),
        ] {
            assert_eq!(code(held, key).as_deref(), Some(expected), "{held} {key:?}");
        }
    }

    #[test]
    fn a_chord_with_no_code_is_not_sent_as_another() {
        for (held, key) in [("S", Key::Enter), ("CS", Key::Char('c')), ("M", Key::Char('s')), ("", Key::Function(13))] {
            assert_eq!(code(held, key), None, "{held} {key:?}");
        }
    }
}
