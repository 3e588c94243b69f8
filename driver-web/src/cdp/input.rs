//! Sends the mouse's and the keyboard's events.

use std::future::Future;

use flow_engine::action::{Click, Modifiers, MouseButton};
use futures::future::try_join_all;
use serde_json::json;

use super::context::Context;
use crate::connection::{Command, Failure};
use crate::keyboard::Stroke;
use crate::page::Point;
use crate::session::Input;

impl Context {
    /// Sends all the inputs at once, and awaits their replies.
    pub fn dispatch(&self, session: &str, inputs: &[Input]) -> impl Future<Output = Result<(), Failure>> + use<> {
        let (dragging, held) = (self.state().drag.is_some(), Some(Click::default()));
        let calls = inputs.iter().map(|input| {
            let (method, params) = match *input {
                Input::Move(point) => mouse("mouseMoved", point, None),
                Input::Down(point, click) => mouse("mousePressed", point, Some(click)),
                Input::Up(point, click) => mouse("mouseReleased", point, Some(click)),
                Input::Carry(point) if dragging => self.drag("dragOver", point),
                Input::Carry(point) => mouse("mouseMoved", point, held),
                Input::Drop(point) if dragging => self.drag("drop", point),
                Input::Drop(point) => mouse("mouseReleased", point, held),
                Input::KeyDown(ref stroke) => key(stroke, true),
                Input::KeyUp(ref stroke) => key(stroke, false),
                Input::Insert(text) => ("Input.insertText", json!({"text": text})),
            };
            self.connection.call(session, method, &params)
        });
        let replies = try_join_all(calls.collect::<Vec<_>>());
        if matches!(inputs, [Input::Move(_)]) {
            // A move waits for the next frame, unless other input follows. The page script swallows this empty key.
            self.connection.send(session, "Input.dispatchKeyEvent", &json!({"type": "char"}));
        }
        async { replies.await.map(drop) }
    }

    pub fn drag(&self, kind: &str, Point { x, y }: Point) -> Command {
        ("Input.dispatchDragEvent", json!({"type": kind, "x": x, "y": y, "data": self.state().drag}))
    }
}

fn mouse(kind: &str, Point { x, y }: Point, click: Option<Click>) -> Command {
    let (button, held) = match click.map(|click| click.button) {
        Some(MouseButton::Left) => ("left", 1),
        Some(MouseButton::Right) => ("right", 2),
        Some(MouseButton::Middle) => ("middle", 4),
        None => ("none", 0),
    };
    let held = if kind == "mouseReleased" { 0 } else { held };
    let count = click.filter(|_| kind != "mouseMoved").map_or(0, |click| click.count);
    let modifiers = modifier_bits(click.unwrap_or_default().modifiers);
    let force = if held == 0 { 0.0 } else { 0.5 };
    (
        "Input.dispatchMouseEvent",
        json!({"type": kind, "x": x, "y": y, "button": button, "buttons": held, "clickCount": count, "modifiers": modifiers, "force": force}),
    )
}

fn key(stroke: &Stroke, down: bool) -> Command {
    let mut params = json!({
        "type": if !down { "keyUp" } else if stroke.text.is_empty() { "rawKeyDown" } else { "keyDown" },
        "key": stroke.key, "code": stroke.code, "windowsVirtualKeyCode": stroke.key_code,
        "modifiers": modifier_bits(stroke.modifiers),
    });
    if down {
        params["text"] = stroke.text.as_str().into();
        params["commands"] = editing_command(stroke).into_iter().collect();
    }
    ("Input.dispatchKeyEvent", params)
}

fn modifier_bits(Modifiers { alt, control, meta, shift }: Modifiers) -> u8 {
    u8::from(alt) | u8::from(control) << 1 | u8::from(meta) << 2 | u8::from(shift) << 3
}

/// What a shortcut does in a field. On macOS the system would do it, and the browser must be told.
fn editing_command(stroke: &Stroke) -> Option<&'static str> {
    let Modifiers { control, meta, alt, shift } = stroke.modifiers;
    Some(match (stroke.code.as_str(), shift) {
        _ if alt || control == meta => return None,
        ("KeyA", false) => "selectAll",
        ("KeyC", false) => "copy",
        ("KeyX", false) => "cut",
        ("KeyV", false) => "paste",
        ("KeyZ", false) => "undo",
        ("KeyZ", true) => "redo",
        ("End", false) => "moveToEndOfDocument",
        _ => return None,
    })
}
