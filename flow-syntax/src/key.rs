//! The names of keys and chords: `Enter`, `Control+Shift+p`, and tmux's `C-c`.

use crate::words::vocabulary::KEYS;
use crate::{Chord, Key, Modifiers};

/// Reads a chord. Modifiers are joined to the key by `+`, `-` or a space.
pub(crate) fn chord(name: &str) -> Option<Chord> {
    let mut modifiers = Modifiers::default();
    let bracketed = name.strip_prefix(['<', '[']).and_then(|rest| rest.strip_suffix(['>', ']']));
    let mut rest = bracketed.filter(|inside| !inside.is_empty()).unwrap_or(name);
    let mut key = loop {
        if let Some(key) = key(rest) {
            break key;
        }
        if rest.eq_ignore_ascii_case("btab") {
            modifiers.shift = true;
            break Key::Tab;
        }
        let (held, after) = match rest.strip_prefix('^') {
            Some(after) => ("control", after),
            None => rest.split_once(['+', '-', ' '])?,
        };
        if std::mem::replace(modifier(&mut modifiers, held)?, true) {
            return None;
        }
        rest = after.trim_start();
        rest = rest.strip_prefix(['+', '-']).map(str::trim_start).filter(|key| !key.is_empty()).unwrap_or(rest);
    };
    if let Key::Char(letter) = &mut key
        && (modifiers.control || modifiers.alt || modifiers.meta)
    {
        letter.make_ascii_lowercase();
    }
    Some(Chord { modifiers, key })
}

/// Reads modifiers alone, as in `Control+Shift`.
pub(crate) fn modifiers(names: &str) -> Option<Modifiers> {
    let mut modifiers = Modifiers::default();
    for name in names.split(['+', '-', ' ']).filter(|name| !name.is_empty()) {
        *modifier(&mut modifiers, name).filter(|_| name.len() > 1)? = true;
    }
    (modifiers != Modifiers::default()).then_some(modifiers)
}

fn modifier<'m>(modifiers: &'m mut Modifiers, name: &str) -> Option<&'m mut bool> {
    match name.to_lowercase().as_str() {
        "control" | "ctrl" | "ctl" | "strg" | "c" | "⌃" => Some(&mut modifiers.control),
        "alt" | "option" | "opt" | "m" | "⌥" => Some(&mut modifiers.alt),
        "shift" | "s" | "⇧" => Some(&mut modifiers.shift),
        "meta" | "command" | "cmd" | "super" | "win" | "windows" | "⌘" => Some(&mut modifiers.meta),
        _ => None,
    }
}

fn key(name: &str) -> Option<Key> {
    let mut letters = name.chars();
    let only = letters.next().filter(|_| letters.next().is_none());
    let compact = name.to_lowercase().replace([' ', '-', '_'], "");
    let named = KEYS.iter().find(|(names, _)| names.split('|').any(|known| known.eq_ignore_ascii_case(&compact)));
    let function = || compact.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number));
    named.map(|&(_, key)| key).or(only.map(Key::Char)).or_else(|| function().map(Key::Function))
}
