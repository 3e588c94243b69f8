//! Text, keys and buttons.

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Chord, Click, HardwareButton, Key, Modifiers, Obstacle};
use flow_engine::screen::{NodeId, Role, States};
use serde_json::{Value, json};

use super::Phone;
use super::reach::element;
use crate::appium::{Cause, Refusal};
use crate::{Os, facets};

/// UiAutomator2 takes text that ends with a backslash and an `n` as the order to press Enter.
const ANDROID_ENTER: &str = "\\n";
/// XCTest cuts a value short at about this length.
const IOS_VALUE_BYTES: usize = 500;

/// Android's key code, and XCTest's name for the key.
const KEYS: [(Key, u32, &str); 14] = [
    (Key::Enter, 66, "Return"),
    (Key::Tab, 61, "Tab"),
    (Key::Escape, 111, "Escape"),
    (Key::Backspace, 67, "Delete"),
    (Key::Delete, 112, "ForwardDelete"),
    (Key::Home, 122, "Home"),
    (Key::End, 123, "End"),
    (Key::PageUp, 92, "PageUp"),
    (Key::PageDown, 93, "PageDown"),
    (Key::Up, 19, "UpArrow"),
    (Key::Down, 20, "DownArrow"),
    (Key::Left, 21, "LeftArrow"),
    (Key::Right, 22, "RightArrow"),
    (Key::Char(' '), 62, "Space"),
];

impl Phone {
    pub(super) async fn fill(&mut self, node: NodeId, text: &str) -> Result<(), ActionError> {
        let view = self.present().await?;
        let field = element(&view, node)?;
        if field.role == Role::Slider {
            return self.set_slider(node, text).await;
        }
        if self.os == Os::Ios && text.contains('\n') && !field.is(States::MULTIPLE) {
            return Err(
                DriverError::Invalid("the field holds one line, and a line break would submit it".into()).into()
            );
        }
        let id = self.focus(node).await?;
        if self.os == Os::Android {
            return match self.replace_text(&id, text).await {
                // A search bar, say, gives way to another field when it is tapped.
                Err(refusal) if refusal.cause == Cause::Absent => {
                    let id = self.appium.focused().await?.ok_or(refusal)?;
                    Ok(self.replace_text(&id, text).await?)
                }
                replaced => Ok(replaced?),
            };
        }
        // A picker wheel can't be cleared, only turned.
        if field.role != Role::ComboBox {
            self.send(&format!("element/{id}/clear"), json!({})).await.map_err(Refusal::before_input)?;
        }
        Ok(self.add_text(&id, text).await?)
    }

    pub(super) async fn append(&mut self, node: NodeId, text: &str) -> Result<(), ActionError> {
        let view = self.present().await?;
        let field = element(&view, node)?;
        // A tap puts the caret anywhere, so the whole text is typed again where it can be read.
        if !field.is(States::PASSWORD) && (self.os == Os::Android || field.value.len() < IOS_VALUE_BYTES) {
            return self.fill(node, &format!("{}{text}", field.value)).await;
        }
        let id = self.focus(node).await?;
        Ok(self.type_into(&id, text, true).await?)
    }

    pub(super) async fn type_at_focus(&mut self, text: &str) -> Result<(), ActionError> {
        let unfocused = || Obstacle::Unusable("no field has the focus".into());
        let id = self.appium.focused().await?.ok_or_else(unfocused)?;
        if self.os == Os::Ios {
            return Ok(self.add_text(&id, text).await?);
        }
        let view = self.present().await?;
        let field = view.screen.tree.iter().find(|field| field.states.contains(States::FOCUSED | States::EDITABLE));
        if field.is_none() && !self.sight.keyboard {
            return Err(unfocused().into());
        }
        Ok(self
            .type_into(&id, text, field.is_none_or(|field| field.is(States::PASSWORD) && !field.value.is_empty()))
            .await?)
    }

    /// Android appends by reading a field and setting it again, which would turn a password into its bullets.
    async fn type_into(&mut self, id: &str, text: &str, is_unreadable: bool) -> Result<(), Refusal> {
        if self.os == Os::Android && (is_unreadable || text.ends_with(ANDROID_ENTER)) {
            return self.command("type", json!({ "text": text })).await.map(drop);
        }
        self.add_text(id, text).await
    }

    async fn add_text(&mut self, id: &str, text: &str) -> Result<(), Refusal> {
        if !text.is_empty() {
            self.send(&format!("element/{id}/value"), json!({ "text": text })).await?;
        }
        Ok(())
    }

    async fn replace_text(&mut self, id: &str, text: &str) -> Result<(), Refusal> {
        let (head, tail) = text.split_at(text.len() - usize::from(text.ends_with(ANDROID_ENTER)));
        self.command("replaceElementValue", json!({ "elementId": id, "text": head })).await?;
        if !tail.is_empty() {
            self.command("type", json!({ "text": tail })).await?;
        }
        Ok(())
    }

    /// Gives Appium's id of a field. iOS taps it before typing, but Android would set its text without the focus.
    async fn focus(&mut self, node: NodeId) -> Result<String, ActionError> {
        let point = self.reach(node.into()).await?;
        let states = element(&self.sight.view, node)?.states;
        if !states.contains(States::EDITABLE) {
            return Err(Obstacle::Unusable("it takes no text".into()).into());
        }
        let id = self.locate(node).await?;
        if self.os == Os::Android && !states.contains(States::FOCUSED) {
            self.tap_at(point, 1).await?;
        }
        Ok(id)
    }

    async fn locate(&self, node: NodeId) -> Result<String, ActionError> {
        let view = &self.sight.view;
        let origin = view.origin(element(view, node)?).ok_or(Obstacle::Gone)?;
        // Of two that lie in one place, the later is on top.
        Ok(self.appium.find(&origin.xpath()).await?.pop().ok_or(Obstacle::Gone)?)
    }

    /// Android takes a value in the slider's own range. iOS tells no range, so there the number is a percentage.
    async fn set_slider(&mut self, node: NodeId, text: &str) -> Result<(), ActionError> {
        let in_range = |number: &f64| number.is_finite() && (self.os == Os::Android || (0.0..=100.0).contains(number));
        let Some(number) = text.trim().trim_end_matches('%').parse().ok().filter(in_range) else {
            let wanted = self.os.pick("a number", "a percentage from 0 to 100");
            return Err(DriverError::Invalid(format!("a slider takes {wanted}, not {text:?}")).into());
        };
        self.reach(node.into()).await?;
        let id = self.locate(node).await?;
        self.add_text(&id, &self.os.pick(number, number / 100.0).to_string()).await.map_err(Refusal::before_input)
    }

    pub(super) async fn press(&mut self, Chord { modifiers, key }: Chord) -> Result<(), ActionError> {
        // On a phone, `Press Home` means its button.
        if key == Key::Home && modifiers == Modifiers::default() {
            return self.press_button(HardwareButton::Home).await;
        }
        let typed = match (self.os, key) {
            (_, Key::Char(character)) => Some(character),
            (Os::Ios, Key::Enter) => Some('\n'),
            (Os::Ios, Key::Backspace) => Some('\u{8}'),
            _ => None,
        };
        if let Some(character) = typed.filter(|_| modifiers == Modifiers::default()) {
            return self.type_at_focus(&character.to_string()).await;
        }
        let (code, name) = match (key, KEYS.iter().find(|known| known.0 == key)) {
            (_, Some((_, code, name))) => (*code, format!("XCUIKeyboardKey{name}")),
            (Key::Function(number), _) => (130 + u32::from(number), format!("XCUIKeyboardKeyF{number}")),
            (Key::Char(letter @ 'a'..='z'), _) => (29 + letter as u32 - 'a' as u32, letter.to_string()),
            (Key::Char(digit @ '0'..='9'), _) => (7 + digit as u32 - '0' as u32, digit.to_string()),
            _ => facets::lacks(format!("{} has no such key", self.os))?,
        };
        let held = [modifiers.shift, modifiers.control, modifiers.alt, modifiers.meta];
        let bits = self.os.pick([0x1, 0x1000, 0x2, 0x10000], [1 << 1, 1 << 2, 1 << 3, 1 << 4]);
        let flags: u32 = held.into_iter().zip(bits).filter_map(|(held, bit)| held.then_some(bit)).sum();
        let (command, arguments) = match (self.os, flags) {
            (Os::Android, 0) => ("pressKey", json!({ "keycode": code })),
            (Os::Android, _) => ("pressKey", json!({ "keycode": code, "metastate": flags })),
            (Os::Ios, 0) => ("keys", json!({ "keys": [name] })),
            (Os::Ios, _) => ("keys", json!({ "keys": [{ "key": name, "modifierFlags": flags }] })),
        };
        self.command(command, arguments).await?;
        Ok(())
    }

    pub(super) async fn hide_keyboard(&mut self) -> Result<(), ActionError> {
        let mut keys: &[&str] = &[];
        if self.os == Os::Ios {
            let view = self.present().await?;
            if view.keyboard().is_none() {
                return Ok(());
            }
            // In a text view, Return would add a line.
            if !view.screen.tree.iter().any(|field| field.is(States::MULTIPLE)) {
                keys = &["return", "Return"];
            }
        }
        self.dismiss_keyboard(keys).await.map_err(|refusal| refusal.context("the keyboard can't be hidden"))?;
        Ok(())
    }

    /// iOS taps the key "done", or else one of these.
    pub(super) async fn dismiss_keyboard(&mut self, keys: &[&str]) -> Result<Value, Refusal> {
        self.command("hideKeyboard", self.os.pick(json!({}), json!({ "keys": keys }))).await
    }

    /// Appium's own way back on iOS taps the bar's first button, whatever that is, and never fails.
    pub(super) async fn go_back(&mut self) -> Result<(), ActionError> {
        if self.os == Os::Android {
            self.app.may_leave();
            self.send("back", json!({})).await?;
            return Ok(());
        }
        let view = self.present().await?;
        let button = view.screen.tree.iter().rfind(|button| button.role == Role::Button && button.names.icon == "back");
        let missing = || Obstacle::Unusable("an iPhone has no back key, and this screen has no back button".into());
        self.tap(button.ok_or_else(missing)?.id.into(), Click::default()).await
    }

    pub(super) async fn press_button(&mut self, button: HardwareButton) -> Result<(), ActionError> {
        facets::check_button(self.os, button)?;
        let (code, name) = match button {
            HardwareButton::Back => return self.go_back().await,
            HardwareButton::Home => (3, "home"),
            HardwareButton::AppSwitcher => (187, ""),
            HardwareButton::VolumeUp => (24, "volumeUp"),
            HardwareButton::VolumeDown => (25, "volumeDown"),
        };
        self.app.may_leave();
        let (command, arguments) =
            self.os.pick(("pressKey", json!({ "keycode": code })), ("pressButton", json!({ "name": name })));
        self.command(command, arguments).await?;
        Ok(())
    }
}
