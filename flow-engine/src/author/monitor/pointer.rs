//! Passes the pointer on to the session, and works out which gesture it made, and on what.

use std::time::Duration;

use flow_syntax::{Distance, Platform};

use super::input::{chord, point_in};
use super::{Input, Monitor};
use crate::action::Action;
use crate::author::record::{Entry, Gesture, aim};
use crate::fault::Fault;
use crate::live::{Point, Pointer, Stroke};
use crate::screen::{Activity, Element, NodeId, Role, Screen, States};

/// A finger that rests this long holds what it is on.
const LONG_PRESS: Duration = Duration::from_millis(500);
/// A mouse is often held a while with no such intent.
const LONG_CLICK: Duration = Duration::from_millis(1000);
const HOVERS_KEPT: usize = 100;
/// How long a gesture's effect on a phone is waited for, where the step depends on it.
const EFFECT_PATIENCE: Duration = Duration::from_secs(1);

impl Monitor<'_> {
    /// Passes one input on to the app.
    pub async fn send(&mut self, input: Input) -> Result<(), Fault> {
        let is_web = self.platform() == Platform::Web;
        let viewport = self.trace.screen.viewport;
        match input {
            _ if self.stage.session().is_none() => Ok(()),
            Input::Move(_) | Input::Carry(_) if !is_web => Ok(()),
            Input::Move(at) => self.hover(point_in(viewport, at)).await,
            Input::Down(press) => self.press(press.stroke(viewport)).await,
            Input::Carry(_) if self.trace.pressed.is_none() => Ok(()),
            Input::Carry(press) => self.stage.point_live(Pointer::Carry(press.stroke(viewport))).await,
            Input::Up(press) => self.release(press.stroke(viewport)).await,
            Input::Wheel(..) if self.platform() == Platform::Terminal => Ok(()),
            Input::Wheel(at, by) => self.wheel(point_in(viewport, at), by).await,
            Input::Text(text) => self.type_text(text, false).await,
            Input::Paste(text) => self.type_text(text, true).await,
            Input::Key(name) => self.press_key(chord(&name)?).await,
            Input::Reference(reference) => self.type_reference(&reference).await,
        }
    }

    /// What a person means who points here.
    pub(super) async fn subject_at(&mut self, screen: &Screen, point: Point) -> Result<Option<NodeId>, Fault> {
        let hit = self.stage.live()?.node_at(point).await?;
        let hit = hit.and_then(|node| screen.tree.get(node)).or_else(|| aim::hit(screen, point));
        Ok(hit.map(|hit| aim::subject(screen, hit, point).id))
    }

    async fn hover(&mut self, point: Point) -> Result<(), Fault> {
        let screen = self.observe().await?;
        if screen.dialog.is_some() {
            return Ok(());
        }
        let node = self.subject_at(&screen, point).await?;
        let hovers = &mut self.trace.hovers;
        if let Some(node) = node.filter(|&node| hovers.last().and_then(Entry::node) != Some(node)) {
            hovers.drain(..hovers.len().saturating_sub(HOVERS_KEPT));
            hovers.push(Entry::new(Gesture::Hover(node), screen, self.trace.frame.clone()));
        }
        self.stage.point_live(Pointer::Move(point)).await
    }

    async fn press(&mut self, stroke: Stroke) -> Result<(), Fault> {
        let screen = self.observe().await?;
        (self.trace.pressed, self.trace.asked) = (None, None);
        let node = self.subject_at(&screen, stroke.from).await?;
        if self.platform() == Platform::Web && (screen.dialog.is_some() || self.ask_about(&screen, node, stroke.from)) {
            return Ok(());
        }
        let gesture = Gesture::Click(node.unwrap_or_default(), stroke.click);
        self.trace.pressed = Some(Entry::new(gesture, screen, self.trace.frame.clone()));
        self.trace.last_press = Some(stroke.from);
        self.stage.point_live(Pointer::Down(stroke.from, stroke.click)).await
    }

    async fn release(&mut self, stroke: Stroke) -> Result<(), Fault> {
        let Some(mut entry) = self.trace.pressed.take() else { return Ok(()) };
        self.stage.point_live(Pointer::Up(stroke)).await?;
        let before = entry.before.clone();
        let subject = entry.node().and_then(|node| before.tree.get(node));
        if subject.is_some_and(|key| key.lineage().any(|holder| holder.role == Role::Keyboard)) {
            return self.tapped_keyboard(before).await;
        }
        if let Some(subject) = subject {
            entry.gesture = self.gesture(&before, subject, stroke).await?.unwrap_or(entry.gesture);
        }
        for hover in revealing_hovers(std::mem::take(&mut self.trace.hovers), &entry) {
            self.trace.push(hover);
        }
        self.trace.push(entry);
        Ok(())
    }

    /// What a stroke was, unless it was a plain click.
    async fn gesture(&mut self, before: &Screen, on: Element<'_>, stroke: Stroke) -> Result<Option<Gesture>, Fault> {
        let is_phone = self.is_phone();
        if on.role == Role::Slider {
            let after = self.stage.observe_settled(EFFECT_PATIENCE).await?;
            let value = after.tree.get(on.id).map(|slider| slider.value.clone()).filter(|value| !value.is_empty());
            if let Some(value) = value {
                return Ok(Some(Gesture::Set(on.id, value)));
            }
        }
        if self.platform() == Platform::Terminal || !stroke.is_carried() {
            let holds = match self.platform() {
                Platform::Terminal => false,
                _ => stroke.rested >= if is_phone { LONG_PRESS } else { LONG_CLICK },
            };
            return Ok(holds.then_some(Gesture::LongPress(on.id, stroke.rested)));
        }
        let by = (stroke.to.0 - stroke.from.0, stroke.to.1 - stroke.from.1);
        if is_phone && stroke.rested < LONG_PRESS {
            return Ok(Some(Gesture::Swipe(on.id, aim::direction(by))));
        }
        let onto = aim::hit(before, stroke.to).map(|hit| aim::subject(before, hit, stroke.to).id);
        Ok(Some(Gesture::Drag { node: on.id, onto, by }))
    }

    async fn wheel(&mut self, point: Point, by: (f32, f32)) -> Result<(), Fault> {
        let screen = self.observe().await?;
        let Some(node) = self.subject_at(&screen, point).await?.filter(|_| screen.dialog.is_none()) else {
            return Ok(());
        };
        let direction = aim::direction(by);
        let pixels = if direction.is_sideways() { by.0 } else { by.1 };
        let distance = Distance::Pixels(pixels.abs().ceil() as u32);
        self.stage.perform_live(Action::Scroll(Some(node), direction, distance)).await?;
        let last = self.trace.entries.last().map(|entry| &entry.gesture);
        if !matches!(last, Some(Gesture::Scroll(_, earlier)) if *earlier == direction) {
            self.trace.add(Gesture::Scroll(node, direction), screen);
        }
        Ok(())
    }
}

/// The hovers that brought out what was then pressed, as with a menu and its sub-menu, in order.
fn revealing_hovers(mut hovers: Vec<Entry>, pressed: &Entry) -> Vec<Entry> {
    let mut revealing: Vec<Entry> = Vec::new();
    loop {
        let later = revealing.last().unwrap_or(pressed);
        let Some(shown) = later.node().and_then(|node| later.before.tree.get(node)) else { break };
        let Some(index) = hovers.iter().rposition(|hover| hover.before.tree.get(shown.id).is_none()) else { break };
        hovers.truncate(index + 1);
        let Some(hover) = hovers.pop() else { break };
        // What came while the page was still at work came by itself.
        let was_calm = hover.before.pulse.document == later.before.pulse.document
            && !matches!(hover.before.pulse.activity, Activity::Loading(_) | Activity::Pending(_));
        let trigger = hover.node().and_then(|node| later.before.tree.get(node));
        if !was_calm || !trigger.is_some_and(|trigger| belongs_to(shown, trigger)) {
            break;
        }
        revealing.push(hover);
    }
    revealing.reverse();
    revealing
}

fn belongs_to(shown: Element, trigger: Element) -> bool {
    const NEAR: f32 = 24.0;
    let is_page = |holder: &Element| holder.role == Role::Main || holder.lineage().nth(2).is_none();
    let shares_a_holder = trigger.lineage().take(4).any(|holder| !is_page(&holder) && holder.contains(shown));
    let floats_beside = |layer: Element| {
        layer.is(States::FLOATING) && !layer.contains(trigger) && layer.bounds.gap(&trigger.bounds) <= NEAR
    };
    shares_a_holder || shown.lineage().any(floats_beside)
}
