//! What a terminal can and can't do.

use flow_engine::DriverError;
use flow_engine::syntax::Command;

use super::input::check_chord;

const SIDES: std::ops::RangeInclusive<u16> = 2..=1000;

pub(crate) fn supports(command: &Command) -> Result<(), DriverError> {
    use Command as C;
    let reason = match command {
        C::Press(chord) => return check_chord(*chord),
        C::Spawn(spawn) => return spawn.size.map_or(Ok(()), check_size),
        C::Resize(columns, rows) => return check_size((*columns, *rows)),
        C::Type(_) | C::Paste(_) | C::Click(..) | C::Open(_) | C::Hover(_) | C::Find(_) => return Ok(()),
        C::Sleep(_) | C::Settle | C::Save(..) | C::Hook(_) | C::Snapshot(_) => return Ok(()),
        C::Fill(..) | C::Append(..) | C::Clear(_) | C::Search(..) | C::Submit(_) | C::Upload(..) => {
            "a terminal has no fields; type where the cursor is, as in `Type \"text\"`"
        }
        C::LogIn { .. } | C::LogInWithProfile(_) => "a terminal has no login form; wait for each prompt and type",
        C::Tick(..) | C::Toggle(_) | C::Select { .. } | C::Expand(..) | C::Close(_) | C::Answer(..) => {
            "a terminal has text but no controls; press the program's keys, or click on its text"
        }
        C::Scroll(..) => "a terminal shows only its last rows; scroll with the program's keys, as in `Press PageDown`",
        C::Drag(..) | C::LongPress(..) | C::Swipe(..) | C::Pinch(..) => "a terminal takes clicks, but no gestures",
        C::Device(_) | C::App(_) | C::Hardware(_) | C::HideKeyboard => "a terminal has no device or app to control",
        _ => "that takes a browser, and a terminal has no pages, tabs, cookies or scripts",
    };
    Err(DriverError::Unsupported(reason.into()))
}

pub(super) fn check_size((columns, rows): (u16, u16)) -> Result<(), DriverError> {
    if SIDES.contains(&columns) && SIDES.contains(&rows) {
        return Ok(());
    }
    let (least, most) = SIDES.into_inner();
    Err(DriverError::Invalid(format!("a terminal has {least} to {most} columns and rows, not {columns}x{rows}")))
}
