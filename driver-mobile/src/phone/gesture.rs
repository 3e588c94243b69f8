//! Touch input, as W3C actions: one request each, and the same on both systems.

use std::sync::Arc;
use std::time::Duration;

use flow_engine::action::{ActionError, Click, Direction, Obstacle, Spot, Zoom};
use flow_engine::screen::{Element, NodeId, Rect, Role, States};
use serde_json::{Value, json};

use super::Phone;
use super::reach::{element, free_part};
use crate::area::{Area, Point};
use crate::facets;
use crate::source::View;

const TAP_MS: u128 = 50;
/// Longer than either system's long press, which is what picks a thing up.
const PICK_UP_MS: u128 = 700;
const SWIPE_MS: u128 = 200;
const DRAG_MS: u128 = 400;
/// A finger that rests before it lifts leaves no momentum, which would carry rows past unseen.
const REST_MS: u128 = 150;
/// One stroke moves less than a screen, so that every row is in view at some time.
pub(super) const STROKE: f32 = 0.6;

/// The actions of one finger.
struct Finger(Vec<Value>);

impl Finger {
    fn down(at: Point) -> Self {
        Self(Vec::new()).move_to(at, 0).then(json!({ "type": "pointerDown", "button": 0 }))
    }

    fn move_to(self, (x, y): Point, duration: u128) -> Self {
        self.then(
            json!({ "type": "pointerMove", "origin": "viewport", "x": x as i64, "y": y as i64, "duration": duration }),
        )
    }

    fn rest(self, duration: u128) -> Self {
        if duration == 0 { self } else { self.then(json!({ "type": "pause", "duration": duration })) }
    }

    fn up(self) -> Self {
        self.then(json!({ "type": "pointerUp", "button": 0 }))
    }

    fn then(mut self, action: Value) -> Self {
        self.0.push(action);
        self
    }
}

impl Phone {
    async fn touch<const N: usize>(&mut self, fingers: [Finger; N]) -> Result<(), ActionError> {
        let source = |(index, Finger(actions))| json!({ "type": "pointer", "id": format!("finger{index}"), "parameters": { "pointerType": "touch" }, "actions": actions });
        let sources: Vec<_> = fingers.into_iter().enumerate().map(source).collect();
        self.send("actions", json!({ "actions": sources })).await?;
        Ok(())
    }

    pub(super) async fn tap_at(&mut self, point: Point, count: u8) -> Result<(), ActionError> {
        let tap = || Finger::down(point).rest(TAP_MS).up();
        let finger = (1..count).fold(tap(), |finger, _| tap().0.into_iter().fold(finger.rest(TAP_MS), Finger::then));
        self.touch([finger]).await
    }

    /// Moves what is under a finger, and no further.
    pub(super) async fn slide(&mut self, from: Point, to: Point) -> Result<(), ActionError> {
        self.touch([Finger::down(from).move_to(to, DRAG_MS).rest(REST_MS).up()]).await
    }

    /// Makes the gesture that a person made, at their pace.
    pub async fn stroke(&mut self, stroke: flow_engine::live::Stroke) -> Result<(), ActionError> {
        let screen = self.sight.view.screen.viewport;
        let finger = Finger::down(screen.confine(stroke.from)).rest(stroke.rested.as_millis());
        let moved = stroke.moved.as_millis();
        self.touch([if stroke.is_carried() { finger.move_to(screen.confine(stroke.to), moved) } else { finger }.up()])
            .await
    }

    pub(super) async fn tap(&mut self, spot: Spot, click: Click) -> Result<(), ActionError> {
        facets::check_click(click)?;
        let point = self.reach(spot).await?;
        self.tap_at(point, click.count).await
    }

    pub(super) async fn long_press(&mut self, spot: Spot, duration: Duration) -> Result<(), ActionError> {
        let point = self.reach(spot).await?;
        self.touch([Finger::down(point).rest(duration.as_millis()).up()]).await
    }

    pub(super) async fn drag(&mut self, from: Spot, to: Spot) -> Result<(), ActionError> {
        let mut start = self.reach(from).await?;
        let view = self.sight.view.clone();
        let (dragged, target) = (element(&view, from.node)?, element(&view, to.node)?);
        let end = view.screen.viewport.confine(target.bounds.at(to.at.unwrap_or((0.5, 0.5))));
        let slides = dragged.role == Role::Slider;
        if slides {
            start = thumb(&view, dragged).unwrap_or(start);
        }
        let pick_up = if slides || from.node == to.node { 0 } else { PICK_UP_MS };
        self.touch([Finger::down(start).rest(pick_up).move_to(end, DRAG_MS).rest(REST_MS).up()]).await
    }

    pub(super) async fn swipe(&mut self, node: Option<NodeId>, direction: Direction) -> Result<(), ActionError> {
        let (view, target) = self.surface(node).await?;
        let (mut target, screen) = (element(&view, target)?, view.screen.viewport);
        // A row is named by its words, which may be a small part of it.
        if !target.is(States::SCROLLABLE) && target.role != Role::Slider {
            target = target.lineage().find(|outer| outer.role == Role::ListItem).unwrap_or(target);
        }
        let area = free_part(&view, target, self.os).ok_or(Obstacle::Covered(None))?;
        let (dx, dy) = direction.unit();
        let start = match target.role {
            Role::Slider => thumb(&view, target).unwrap_or(area.centre()),
            _ => area.at((0.5 - 0.3 * dx, 0.5 - 0.3 * dy)),
        };
        let length = (STROKE * extent(area, direction)).max(0.25 * extent(screen, direction));
        let end = screen.confine((start.0 + dx * length, start.1 + dy * length));
        self.touch([Finger::down(start).move_to(end, SWIPE_MS).up()]).await
    }

    /// Doubles or halves the distance between two fingers, which is one zoom level of a map.
    pub(super) async fn pinch(&mut self, node: Option<NodeId>, zoom: Zoom) -> Result<(), ActionError> {
        let (view, target) = self.surface(node).await?;
        let area = free_part(&view, element(&view, target)?, self.os).ok_or(Obstacle::Covered(None))?;
        let (from, to) = if zoom == Zoom::In { (0.18, 0.36) } else { (0.36, 0.18) };
        let finger = |side: f32| {
            let at = |reach: f32| area.at((0.5 + side * reach, 0.5));
            Finger::down(at(from)).move_to(at(to), DRAG_MS).rest(REST_MS).up()
        };
        self.touch([finger(-1.0), finger(1.0)]).await
    }

    /// The node that a gesture is on, once it is still; without one, the whole screen.
    async fn surface(&mut self, node: Option<NodeId>) -> Result<(Arc<View>, NodeId), ActionError> {
        if let Some(node) = node {
            self.reach(Spot { node, at: Some((0.5, 0.5)) }).await?;
        }
        let view = self.present().await?;
        let node = node.or(view.screen.tree.root().map(|root| root.id)).ok_or(Obstacle::Gone)?;
        Ok((view, node))
    }
}

pub(super) fn extent(area: Rect, direction: Direction) -> f32 {
    if direction.is_sideways() { area.width } else { area.height }
}

/// An iOS slider moves only by its thumb, whose place its percentage gives.
fn thumb(view: &View, slider: Element) -> Option<Point> {
    let percent: f32 = view.origin(slider)?.attribute("value")?.strip_suffix('%')?.trim().parse().ok()?;
    let (track, radius) = (slider.bounds, slider.bounds.height / 2.0);
    Some((track.x + radius + (track.width - 2.0 * radius) * percent.clamp(0.0, 100.0) / 100.0, track.centre().1))
}
