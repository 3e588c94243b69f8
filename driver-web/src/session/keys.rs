//! Presses keys, and fills fields.

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Chord, Key, Modifiers, Obstacle};
use flow_engine::screen::NodeId;
use serde::Deserialize;
use serde_json::json;

use super::acting::{Session, TabHandle, delivered};
use super::protocol::{Failure, Input};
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
        /// A script could tell one key from the next.
        heard: bool,
    },
}

impl TabHandle {
    /// A key with the modifier that the system's shortcuts use.
    pub fn shortcut(&self, key: Key) -> Chord {
        let on_mac = self.context.is_on_mac();
        Chord { key, modifiers: Modifiers { control: !on_mac, meta: on_mac, ..Modifiers::default() } }
    }

    pub async fn press(&self, chord: Chord) -> Result<(), Failure> {
        let mut strokes = modifier_strokes(chord.modifiers);
        strokes.push(chord.into());
        let mut inputs: Vec<_> = strokes.iter().cloned().map(Input::KeyDown).collect();
        for (index, stroke) in strokes.iter().enumerate().rev() {
            let still_held = index.checked_sub(1).map(|before| strokes[before].modifiers).unwrap_or_default();
            let modifiers = if index + 1 == strokes.len() { stroke.modifiers } else { still_held };
            inputs.push(Input::KeyUp(Stroke { modifiers, ..stroke.clone() }));
        }
        self.handled(&inputs).await
    }

    pub async fn type_text(&self, text: &str, editor: bool) -> Result<(), Failure> {
        for typing in plan_typing(&text.replace("\r\n", "\n"), editor) {
            match typing {
                Typing::Insert(text) => self.insert(text).await?,
                Typing::Keys(text) => {
                    let strokes = text.chars().map(|character| Stroke::from(Chord::from(Key::Char(character))));
                    let inputs: Vec<_> =
                        strokes.flat_map(|stroke| [Input::KeyDown(stroke.clone()), Input::KeyUp(stroke)]).collect();
                    self.handled(&inputs).await?;
                }
            }
        }
        Ok(())
    }

    async fn insert(&self, text: &str) -> Result<(), Failure> {
        self.handled(&[Input::Insert(text)]).await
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
            Some(Field::Typed { filled, editor, selected, heard }) => {
                if filled && append {
                    tab.press(tab.shortcut(Key::End)).await?;
                } else if filled && !selected {
                    tab.press(tab.shortcut(Key::Char('a'))).await?;
                }
                if filled && !append && (text.is_empty() || editor) {
                    tab.press(Key::Backspace.into()).await?;
                }
                if heard || text.is_empty() || text.contains(char::is_control) {
                    tab.type_text(text, editor).await?;
                } else {
                    tab.insert(text).await?;
                }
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
