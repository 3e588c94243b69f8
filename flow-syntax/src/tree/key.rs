//! Keys, whatever name a step gives them.

/// A key with the modifiers held for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// The keys that are held.
    pub modifiers: Modifiers,
    /// The key that is pressed.
    pub key: Key,
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self { modifiers: Modifiers::default(), key }
    }
}

/// Keys that are held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Control.
    pub control: bool,
    /// Alt or Option.
    pub alt: bool,
    /// Shift.
    pub shift: bool,
    /// Command, or the Windows key.
    pub meta: bool,
}

/// One key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "most variants are the key's name")]
pub enum Key {
    /// The key that types this character, the space bar too. With Control, Alt or Meta a letter is in lower case.
    Char(char),
    /// F1 to F12.
    Function(u8),
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
}
