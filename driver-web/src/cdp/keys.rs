//! Presses keys, and fills fields.

use std::future::Future;

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Chord, Key, Modifiers, Obstacle};
use flow_engine::screen::NodeId;
use serde::Deserialize;
use serde_json::json;

use super::connection::{Failure, Outcome};
use super::session::{Session, TabHandle, delivered};
use crate::keyboard::{Stroke, Typing, modifier_strokes, plan_typing};
use crate::page::{Answer, Place};

const MOST_SLIDER_STEPS: usize = 2000;

/// How the page says that a field is to be filled.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Field {
    /// The browser draws it, and it has been given its value.
    Set,
    /// It is moved with the arrow keys.
    Slider,
    Typed {
        filled: bool,
        editor: bool,
        selected: bool,
    },
}

pub(super) fn modifier_bits(Modifiers { alt, control, meta, shift }: Modifiers) -> u8 {
    u8::from(alt) | u8::from(control) << 1 | u8::from(meta) << 2 | u8::from(shift) << 3
}

/// A key with the modifier that this system's shortcuts use.
pub(super) fn shortcut(key: Key) -> Chord {
    let on_mac = cfg!(target_os = "macos");
    Chord { key, modifiers: Modifiers { control: !on_mac, meta: on_mac, ..Modifiers::default() } }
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

impl TabHandle {
    fn key(&self, stroke: &Stroke, down: bool) -> impl Future<Output = Outcome> + use<> {
        let mut params = json!({
            "type": if !down { "keyUp" } else if stroke.text.is_empty() { "rawKeyDown" } else { "keyDown" },
            "key": stroke.key, "code": stroke.code, "windowsVirtualKeyCode": stroke.key_code,
            "modifiers": modifier_bits(stroke.modifiers),
        });
        if down {
            params["text"] = stroke.text.as_str().into();
            params["commands"] = editing_command(stroke).into_iter().collect();
        }
        self.call("Input.dispatchKeyEvent", params)
    }

    pub async fn press(&self, chord: Chord) -> Result<(), Failure> {
        let mut strokes = modifier_strokes(chord.modifiers);
        strokes.push(chord.into());
        let mut inputs: Vec<_> = strokes.iter().map(|stroke| self.key(stroke, true)).collect();
        for (index, stroke) in strokes.iter().enumerate().rev() {
            let still_held = index.checked_sub(1).map(|before| strokes[before].modifiers).unwrap_or_default();
            let modifiers = if index + 1 == strokes.len() { stroke.modifiers } else { still_held };
            inputs.push(self.key(&Stroke { modifiers, ..stroke.clone() }, false));
        }
        self.handled(inputs).await
    }

    pub async fn type_text(&self, text: &str, editor: bool) -> Result<(), Failure> {
        for typing in plan_typing(&text.replace("\r\n", "\n"), editor) {
            match typing {
                Typing::Insert(text) => self.insert(text).await?,
                Typing::Keys(text) => {
                    let strokes = text.chars().map(|character| Stroke::from(Chord::from(Key::Char(character))));
                    let inputs: Vec<_> =
                        strokes.flat_map(|stroke| [self.key(&stroke, true), self.key(&stroke, false)]).collect();
                    self.handled(inputs).await?;
                }
            }
        }
        Ok(())
    }

    async fn insert(&self, text: &str) -> Result<(), Failure> {
        self.handled([self.call("Input.insertText", json!({"text": text}))]).await
    }
}

impl Session {
    pub(super) async fn fill(&mut self, node: NodeId, text: &str, append: bool) -> Result<(), ActionError> {
        let (place, tab) = (self.mirror.place_of(node)?, self.tab()?);
        if place.frame != tab.top {
            self.reveal(node).await?;
        }
        match self.command(&place, "readyField", json!([place.id, text, append])).await? {
            None if tab.context.state().tab_with_dialog(tab.id).is_none() => return Err(Obstacle::Gone.into()),
            None | Some(Field::Set) => {}
            Some(Field::Slider) => self.slide(&tab, &place, text).await?,
            Some(Field::Typed { filled, editor, selected }) => {
                if filled && append {
                    tab.press(shortcut(Key::End)).await?;
                } else if filled && !selected {
                    tab.press(shortcut(Key::Char('a'))).await?;
                }
                if filled && !append && (text.is_empty() || editor) {
                    tab.press(Key::Backspace.into()).await?;
                }
                tab.type_text(text, editor).await?;
            }
        }
        Ok(())
    }

    /// Moves a slider that the page draws, step by step.
    async fn slide(&mut self, tab: &TabHandle, place: &Place, text: &str) -> Result<(), ActionError> {
        let wanted: f64 = text.trim().parse().map_err(|_| Obstacle::Unusable("it takes a number".into()))?;
        let mut before: Option<f64> = None;
        for _ in 0..MOST_SLIDER_STEPS {
            let value = self.ask::<Option<f64>>(place, "sliderValue", json!([place.id])).await.ok().flatten();
            let Some(value) = value else { break };
            if (value - wanted).abs() < 1e-9 {
                return Ok(());
            }
            if before.is_some_and(|before| before == value || (before < wanted) != (value < wanted)) {
                return Err(
                    DriverError::Invalid(format!("the slider doesn't stop at {wanted}; it is at {value}")).into()
                );
            }
            before = Some(value);
            tab.press(if value < wanted { Key::Right } else { Key::Left }.into()).await?;
        }
        Err(DriverError::Invalid(format!("the slider could not be moved to {wanted}")).into())
    }

    pub(super) async fn choose(&mut self, list: NodeId, options: &[NodeId]) -> Result<(), ActionError> {
        let place = self.mirror.place_of(list)?;
        let options = options.iter().map(|&option| self.mirror.place_of(option).map(|option| option.id));
        let args = json!([place.id, options.collect::<Result<Vec<_>, _>>()?]);
        self.command::<()>(&place, "choose", args).await.map(drop)
    }

    /// Pastes without the clipboard, which other sessions share.
    pub(super) async fn paste(&mut self, text: &str) -> Result<(), Failure> {
        self.refresh(true).await?;
        let tab = self.tab()?;
        for frame in self.mirror.shown_frames(&tab.top) {
            match tab.ask::<String>(&frame, "offerPaste", None, &json!([text])).await {
                Ok(Answer::Ok(outcome)) if outcome == "elsewhere" => {}
                Ok(Answer::Ok(outcome)) if outcome == "insert" => break,
                other => return delivered(other),
            }
        }
        tab.insert(text).await
    }
}
