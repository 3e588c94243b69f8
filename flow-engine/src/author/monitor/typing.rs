//! Passes keys on to the session, and gathers those that edit one field into one value.

use std::time::Duration;

use flow_syntax::{Chord, Clause, Command, Key, Modifiers, Platform};
use tokio::time::{Instant, timeout_at};

use super::Monitor;
use crate::action::Action;
use crate::author::record::{Gesture, Typing};
use crate::clause::first_clause;
use crate::fault::{Fault, flow_fault};
use crate::resolve::is_typable;
use crate::screen::{Element, NodeId, Screen, States};

const ECHO_PATIENCE: Duration = Duration::from_millis(500);

/// What a key does to the text of a field.
enum Edit<'t> {
    Add(&'t str),
    Backspace,
    /// Something that only the field's value tells.
    Other,
}

impl Monitor<'_> {
    pub(super) async fn type_text(&mut self, text: String, is_pasted: bool) -> Result<(), Fault> {
        let before = self.observe().await?;
        self.stage
            .perform_live(if is_pasted { Action::Paste(text.clone()) } else { Action::Type(text.clone()) })
            .await?;
        match self.field_in_focus(&before) {
            Some(field) => return self.edited(field, before, Edit::Add(&text)).await,
            None if is_pasted => self.trace.add(Gesture::Paste(text), before),
            // With no field to take them, a page's keys are its shortcuts.
            None if self.platform() == Platform::Web => {
                text.chars().for_each(|key| self.trace.add(Gesture::Key(Key::Char(key).into()), before.clone()));
            }
            None => match self.trace.open_gesture() {
                Some(Gesture::Type(typed)) => typed.push_str(&text),
                _ => self.trace.add(Gesture::Type(text), before),
            },
        }
        Ok(())
    }

    pub(super) async fn press_key(&mut self, chord: Chord) -> Result<(), Fault> {
        let before = self.after_echo().await?;
        self.stage.perform_live(Action::Press(chord)).await?;
        let is_backspace = chord == Key::Backspace.into();
        if let Some(field) = self.field_in_focus(&before).and_then(|field| before.tree.get(field)) {
            let edit = match chord.key {
                Key::Enter if field.is(States::MULTIPLE) => {
                    // In a chat, Enter sends the text and leaves the field empty.
                    let after = self.observe().await?;
                    let keeps_text = after.tree.get(field.id).is_some_and(|now| now.value.len() >= field.value.len());
                    (keeps_text && !chord.modifiers.control && !chord.modifiers.meta).then_some(Edit::Add("\n"))
                }
                Key::Backspace if is_backspace && self.trace.open_typing().is_some() => Some(Edit::Backspace),
                _ => edits(chord, field).then_some(Edit::Other),
            };
            if let Some(edit) = edit {
                return self.edited(field.id, before.clone(), edit).await;
            }
        }
        let rubs_out = is_backspace && self.trace.entries.last().is_some_and(|last| last.is_typed_at_a_prompt(&before));
        match self.trace.open_gesture() {
            Some(Gesture::Type(typed)) if rubs_out && !typed.is_empty() => drop(typed.pop()),
            _ => self.trace.add(Gesture::Key(chord), before),
        }
        Ok(())
    }

    pub(super) async fn type_reference(&mut self, reference: &str) -> Result<(), Fault> {
        let text = match first_clause(&format!("Type {reference}")) {
            Some(Clause::Do(Command::Type(text))) if text.parts.len() == 1 => text,
            _ => return Err(flow_fault(format!("{reference} is not a reference"))),
        };
        let value = self.stage.evaluate(&text).await?;
        self.trace.sources.give(&value, text.parts[0].clone());
        self.type_text(value, false).await
    }

    /// Which key a tap on a phone's own keyboard was is told only by what came of it.
    pub(super) async fn tapped_keyboard(&mut self, before: Screen) -> Result<(), Fault> {
        let Some(field) = self.field_in_focus(&before) else { return Ok(()) };
        let after = self.observe().await?;
        if after.tree.iter().any(|element| element.role == crate::screen::Role::Keyboard) {
            return self.edited(field, before, Edit::Other).await;
        }
        self.trace.add(Gesture::Key(Key::Enter.into()), before);
        Ok(())
    }

    /// Whether a terminal shows what was typed tells a line from commands and from secrets, so its echo is waited for.
    async fn after_echo(&mut self) -> Result<Screen, Fault> {
        let deadline = Instant::now() + ECHO_PATIENCE;
        loop {
            let screen = self.observe().await?;
            let is_owed = self.trace.entries.last().is_some_and(|last| last.awaits_echo(&screen));
            if !is_owed || Instant::now() >= deadline {
                return Ok(screen);
            }
            let _ = timeout_at(deadline, self.stage.session_changed()).await;
        }
    }

    fn field_in_focus(&self, screen: &Screen) -> Option<NodeId> {
        let focused = screen.tree.iter().rfind(|&field| field.is(States::FOCUSED) && is_typable(field));
        // iOS does not always say where the focus is.
        let last_used = || screen.tree.get(self.trace.entries.last()?.node()?).filter(|&field| is_typable(field));
        focused.or_else(|| last_used().filter(|_| self.is_phone())).map(|field| field.id)
    }

    async fn edited(&mut self, field: NodeId, before: Screen, edit: Edit<'_>) -> Result<(), Fault> {
        let after = self.observe().await?;
        let Some(element) = before.tree.get(field).filter(|_| !self.trace.is_paused) else { return Ok(()) };
        // A code's boxes pass the focus on after each character.
        let goes_on = |typing: &Typing| typing.field == field || typing.is_spread || typing.keys.chars().count() == 1;
        if !self.trace.open_typing().is_some_and(|typing| goes_on(typing)) {
            let keys_tell = element.value.is_empty() && !takes_a_picker(element);
            let typing = Typing { field, keys_tell, value: element.value.clone(), ..Typing::default() };
            self.trace.add(Gesture::Fill(typing), before.clone());
        }
        let Some(typing) = self.trace.open_typing() else { return Ok(()) };
        typing.is_spread |= typing.field != field;
        if let Some(now) = after.tree.get(typing.field) {
            typing.value.clone_from(&now.value);
        }
        match edit {
            Edit::Add(text) => {
                typing.keys.push_str(text);
                // Quick keys come together, and may have gone through several boxes.
                let has_left = after.tree.get(typing.field).is_some_and(|first| !first.is(States::FOCUSED));
                typing.is_spread |= has_left && typing.keys_tell && typing.value.len() == 1 && typing.keys.len() > 1;
            }
            Edit::Backspace => {
                typing.keys.pop();
                typing.keys_tell &= typing.is_spread || element.is(States::PASSWORD) || typing.value == typing.keys;
            }
            Edit::Other => typing.keys_tell = false,
        }
        Ok(())
    }
}

/// Whether the browser offers its value in a window of its own.
pub(super) fn takes_a_picker(field: Element) -> bool {
    let kind = field.names.tag.strip_prefix("input ");
    matches!(kind, Some("date" | "time" | "datetime-local" | "month" | "week" | "color"))
}

/// In an empty field these keys do no editing, so the page may have its own use for them.
fn edits(Chord { modifiers: Modifiers { control, meta, .. }, key }: Chord, field: Element) -> bool {
    match key {
        Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End => !field.value.is_empty(),
        Key::Char('a' | 'c' | 'x' | 'v' | 'y' | 'z') => control || meta,
        _ => false,
    }
}
