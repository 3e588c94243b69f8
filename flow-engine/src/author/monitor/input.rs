//! What a person does with the pointer and the keys, as a host passes it on.

use std::time::Duration;

use flow_syntax::{Chord, Clause, Click, Command, Modifiers, MouseButton};
use serde::Deserialize;

use crate::clause::first_clause;
use crate::fault::{Fault, flow_fault};
use crate::live::{Point, Stroke};
use crate::screen::Rect;

/// Nobody means a finger to rest or move for longer.
const LONGEST_STROKE_MS: u64 = 10_000;

/// One input. Places are fractions of the picture's width and height.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The pointer moved with nothing held.
    Move((f32, f32)),
    /// It was pressed.
    Down(Press),
    /// It moved while pressed.
    Carry(Press),
    /// It was released.
    Up(Press),
    /// The wheel turned at a place, by so many pixels across and down.
    Wheel((f32, f32), (f32, f32)),
    /// Characters were typed.
    Text(String),
    /// Text was pasted.
    Paste(String),
    /// Another key was pressed, named as a step would name it: `Control+a`.
    Key(String),
    /// Types what a reference such as `{{env.NAME}}` stands for, and keeps the reference.
    Reference(String),
}

/// A press so far.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "the keys are named after themselves")]
pub struct Press {
    /// Where it began.
    pub from: (f32, f32),
    /// Where it has been carried to, once it has moved further than a hand trembles.
    pub to: Option<(f32, f32)>,
    /// 0 is the left button, 1 the middle and 2 the right.
    pub button: u8,
    /// 2 for the second press of a double click.
    pub count: u8,
    /// For how many milliseconds it stayed where it began.
    pub rested: u64,
    /// For how many it has moved since.
    pub moved: u64,
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
    pub meta: bool,
}

impl Press {
    pub(super) fn stroke(self, viewport: Rect) -> Stroke {
        let Self { control, alt, shift, meta, .. } = self;
        let button = match self.button {
            1 => MouseButton::Middle,
            2 => MouseButton::Right,
            _ => MouseButton::Left,
        };
        let time = |milliseconds: u64| Duration::from_millis(milliseconds.min(LONGEST_STROKE_MS));
        Stroke {
            from: point_in(viewport, self.from),
            to: point_in(viewport, self.to.unwrap_or(self.from)),
            click: Click { button, count: self.count.max(1), modifiers: Modifiers { control, alt, shift, meta } },
            rested: time(self.rested),
            moved: time(self.moved),
        }
    }
}

pub(super) fn point_in(viewport: Rect, (across, down): (f32, f32)) -> Point {
    (across.clamp(0.0, 0.9999) * viewport.width, down.clamp(0.0, 0.9999) * viewport.height)
}

pub(super) fn chord(name: &str) -> Result<Chord, Fault> {
    match first_clause(&format!("Press {name}")) {
        Some(Clause::Do(Command::Press(chord))) => Ok(chord),
        _ => Err(flow_fault(format!("no step can press {name:?}"))),
    }
}
