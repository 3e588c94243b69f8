//! The bytes that xterm sends for the mouse, to a program that has asked for them.

use alacritty_terminal::term::TermMode;
use flow_engine::action::{Click, MouseButton, Obstacle};

const NO_BUTTON: u16 = 3;
const MOVED: u16 = 32;

pub(super) fn point(cell: (u16, u16), mode: TermMode) -> Result<Vec<u8>, Obstacle> {
    let motion = report(MOVED + NO_BUTTON, false, cell, mode)?;
    Ok(if mode.contains(TermMode::MOUSE_MOTION) { motion } else { Vec::new() })
}

pub(super) fn click(cell: (u16, u16), click: Click, mode: TermMode) -> Result<Vec<u8>, Obstacle> {
    let button = match click.button {
        MouseButton::Left => 0,
        MouseButton::Middle => 1,
        MouseButton::Right => 2,
    };
    let held = click.modifiers;
    let code = button + 4 * u16::from(held.shift) + 8 * u16::from(held.alt || held.meta) + 16 * u16::from(held.control);
    let once = [report(code, false, cell, mode)?, report(code, true, cell, mode)?].concat();
    Ok(once.repeat(click.count.into()))
}

fn report(code: u16, released: bool, (column, row): (u16, u16), mode: TermMode) -> Result<Vec<u8>, Obstacle> {
    if !mode.intersects(TermMode::MOUSE_MODE) {
        return Err(Obstacle::Unusable("the program does not take the mouse".into()));
    }
    if mode.contains(TermMode::SGR_MOUSE) {
        let end = if released { 'm' } else { 'M' };
        return Ok(format!("\x1b[<{code};{};{}{end}", column + 1, row + 1).into_bytes());
    }
    let mut report = b"\x1b[M".to_vec();
    for number in [if released { code | NO_BUTTON } else { code }, column + 1, row + 1].map(|number| number + 32) {
        if mode.contains(TermMode::UTF8_MOUSE) {
            report.extend(String::from_utf16_lossy(&[number]).bytes());
        } else {
            let too_far = |_| Obstacle::Unusable("the program's mouse mode ends at column and row 223".into());
            report.push(u8::try_from(number).map_err(too_far)?);
        }
    }
    Ok(report)
}
