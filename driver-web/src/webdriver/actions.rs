//! Spells input as WebDriver's action sequences, which are the same over HTTP and BiDi.

use flow_engine::action::{Click, MouseButton};
use serde_json::{Value, json};

use crate::keyboard::{Stroke, modifier_strokes};
use crate::page::Point;
use crate::session::Input;

/// The characters that stand for keys which type nothing.
const KEYS: [(&str, char); 18] = [
    ("Backspace", '\u{e003}'),
    ("Tab", '\u{e004}'),
    ("Enter", '\u{e006}'),
    ("Shift", '\u{e008}'),
    ("Control", '\u{e009}'),
    ("Alt", '\u{e00a}'),
    ("Escape", '\u{e00c}'),
    ("PageUp", '\u{e00e}'),
    ("PageDown", '\u{e00f}'),
    ("End", '\u{e010}'),
    ("Home", '\u{e011}'),
    ("ArrowLeft", '\u{e012}'),
    ("ArrowUp", '\u{e013}'),
    ("ArrowRight", '\u{e014}'),
    ("ArrowDown", '\u{e015}'),
    ("Insert", '\u{e016}'),
    ("Delete", '\u{e017}'),
    ("Meta", '\u{e03d}'),
];
const BEFORE_F1: u32 = 0xe030;

/// Whether a key with this character would do something other than type it.
pub(super) fn is_special(character: char) -> bool {
    character.is_control() || ('\u{e000}'..='\u{e05d}').contains(&character)
}

/// Whether the input begins a click. Browsers take one that soon follows another for a double click, unless all
/// input has been released in between.
pub(super) fn begins_click(inputs: &[Input]) -> bool {
    matches!(inputs, [Input::Down(..), ..] | [Input::Move(_), Input::Down(..), ..])
}

/// The sources of one `performActions`, which take turns so that everything happens in order.
pub(super) fn sequences(inputs: &[Input]) -> Value {
    let mut ticks = Vec::new();
    for input in inputs {
        match *input {
            Input::Move(point) | Input::Carry(point) => ticks.push(move_to(point)),
            Input::Down(point, click) => {
                if click.count <= 1 {
                    ticks.push(move_to(point));
                }
                ticks.extend(modifier_strokes(click.modifiers).iter().map(|stroke| key("keyDown", stroke)));
                ticks.push(button("pointerDown", click));
            }
            Input::Up(_, click) => {
                ticks.push(button("pointerUp", click));
                ticks.extend(modifier_strokes(click.modifiers).iter().map(|stroke| key("keyUp", stroke)));
            }
            Input::Drop(_) => ticks.push(button("pointerUp", Click::default())),
            Input::KeyDown(ref stroke) => ticks.push(key("keyDown", stroke)),
            Input::KeyUp(ref stroke) => ticks.push(key("keyUp", stroke)),
            Input::Insert(text) => ticks.extend(
                text.chars().flat_map(|typed| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": typed}))),
            ),
        }
    }
    let source = |kind: &str| {
        let is_own = |tick: &Value| tick["type"].as_str().is_some_and(|name| name.starts_with(kind));
        let actions = ticks.iter().map(|tick| if is_own(tick) { tick.clone() } else { json!({"type": "pause"}) });
        ticks.iter().any(is_own).then(|| json!({"type": kind, "id": kind, "actions": actions.collect::<Value>()}))
    };
    ["key", "pointer"].into_iter().filter_map(source).collect()
}

/// Not every browser takes a fraction of a pixel.
fn move_to(Point { x, y }: Point) -> Value {
    json!({"type": "pointerMove", "x": x as i64, "y": y as i64, "duration": 0})
}

fn button(kind: &str, click: Click) -> Value {
    let number = match click.button {
        MouseButton::Left => 0,
        MouseButton::Middle => 1,
        MouseButton::Right => 2,
    };
    json!({"type": kind, "button": number})
}

fn key(kind: &str, stroke: &Stroke) -> Value {
    let function = || char::from_u32(BEFORE_F1 + stroke.key.strip_prefix('F')?.parse::<u32>().ok()?);
    let special = KEYS.iter().find(|(name, _)| *name == stroke.key).map(|&(_, code)| code).or_else(function);
    json!({"type": kind, "value": special.map_or_else(|| stroke.key.clone(), String::from)})
}
