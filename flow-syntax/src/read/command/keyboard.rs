//! Keys and shortcuts.

use super::{object, one};
use crate::read::target::{self};
use crate::words::Rules;
use crate::{Chord, Click, Command, Key, Modifiers, Target, key};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    ("select ~ all [[the] text [(in|of) {t}]]|select everything", |m| {
        let all = Chord { modifiers: Modifiers { control: true, ..Modifiers::default() }, key: Key::Char('a') };
        Some(press_in(m.maybe('t', object)?, all))
    }),
    ("tab to the next (field|input|control|element)", |_| one(Command::Press(Key::Tab.into()))),
    (
        "(<press>|send|type ~ the|use [the] (shortcut|hotkey|keyboard shortcut)) [the] [keys|key|shortcut|hotkey|\
         keyboard shortcut|key combination] {k} [key|keys|shortcut] [on (the|your|my) keyboard] [(in|on|inside) {t}]",
        |m| {
            let chord = key::chord(&m.get('k')?.literal().plain().replace(" and ", "+"))?;
            let field = m.maybe('t', object)?;

            // `Press Delete in the dialog` is a click.
            if field.as_ref().is_some_and(|field| !target::takes_typing(field)) {
                return None;
            }
            Some(press_in(field, chord))
        },
    ),
    ("<press> [the] k=(enter|escape|esc) button|<click> [on] [the] {k} key", |m| {
        one(Command::Press(key::chord(&m.get('k')?.literal().plain())?))
    }),
]);

fn press_in(field: Option<Target>, chord: Chord) -> Vec<Command> {
    field.map(|field| Command::Click(field, Click::default())).into_iter().chain([Command::Press(chord)]).collect()
}
