//! The colours of xterm, on black.

use alacritty_terminal::term::color::Colors;
use alacritty_terminal::vte::ansi::{Color, NamedColor};
use flow_engine::screen::Rgb;

pub(super) const FOREGROUND: Rgb = [238, 238, 238];
pub(super) const BACKGROUND: Rgb = [0, 0, 0];

/// Blue and white are lighter than in xterm, where the one can hardly be read and the other is grey.
const ANSI: [Rgb; 16] = [
    BACKGROUND,
    [205, 0, 0],
    [0, 205, 0],
    [205, 205, 0],
    [40, 90, 238],
    [205, 0, 205],
    [0, 205, 205],
    FOREGROUND,
    [127, 127, 127],
    [255, 0, 0],
    [0, 255, 0],
    [255, 255, 0],
    [92, 130, 255],
    [255, 0, 255],
    [0, 255, 255],
    [255, 255, 255],
];

/// `changed` has the colours that the program has redefined.
pub(super) fn resolve(colour: Color, changed: &Colors) -> Rgb {
    match colour {
        Color::Spec(rgb) => [rgb.r, rgb.g, rgb.b],
        Color::Indexed(index) => indexed(index.into(), changed),
        Color::Named(name) => indexed(name as usize, changed),
    }
}

pub(super) fn indexed(index: usize, changed: &Colors) -> Rgb {
    if let Some(rgb) = changed[index] {
        return [rgb.r, rgb.g, rgb.b];
    }
    match index {
        0..16 => ANSI[index],
        16..232 => [36, 6, 1].map(|weight| [0, 95, 135, 175, 215, 255][(index - 16) / weight % 6]),
        232..256 => [8 + 10 * (index - 232) as u8; 3],
        _ if index == NamedColor::Background as usize => BACKGROUND,
        _ => FOREGROUND,
    }
}
