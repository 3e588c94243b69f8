//! Touch input, as W3C actions: one request each, and the same on both systems.

use std::sync::Arc;
use std::time::Duration;

use flow_engine::action::{ActionError, Click, Direction, Distance, Done, Obstacle, Spot, Zoom};
use flow_engine::screen::{Element, NodeId, Rect, Role, States};
use serde_json::{Value, json};

use super::Phone;
use super::reach::{element, free_part};
use crate::area::{Area, Point};
use crate::source::View;
use crate::{Os, facets};

const TAP_MS: u128 = 50;
/// Longer than either system's long press, which is what picks a thing up.
const PICK_UP_MS: u128 = 700;
const SWIPE_MS: u128 = 200;
const DRAG_MS: u128 = 400;
/// A finger that rests before it lifts leaves no momentum, which would carry rows past unseen.
const REST_MS: u128 = 150;
/// One stroke moves less than a screen, so that every row is in view at some time.
const STROKE: f32 = 0.6;
/// A shorter move, as a share of the screen's width, might be taken for a tap.
const SHORTEST_STROKE: f32 = 0.04;
const MOST_STROKES: usize = 200;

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

    pub(super) async fn scroll(
        &mut self,
        node: Option<NodeId>,
        direction: Direction,
        distance: Distance,
    ) -> Result<Done, ActionError> {
        let mut view = self.present().await?;
        let Some(pane) = pane_of(&view, node, direction)?.map(|pane| pane.id) else { return Ok(Done::Unmoved) };
        let area = free_part(&view, element(&view, pane)?, self.os).ok_or(Obstacle::Covered(None))?;
        let stroke = STROKE * extent(area, direction);
        let mut left = match distance {
            Distance::Screens(screens) => screens * stroke,
            Distance::Pixels(pixels) => pixels as f32,
            Distance::Percent(0) => 0.0,
            Distance::End | Distance::Percent(100..) => f32::INFINITY,
            Distance::Percent(_) => facets::lacks(facets::NO_LENGTH)?,
        };
        let (mut done, (dx, dy)) = (Done::Unmoved, direction.unit());
        for _ in 0..MOST_STROKES {
            if left < 1.0 {
                return Ok(done);
            }
            let length = left.min(stroke).max(SHORTEST_STROKE * view.screen.viewport.width);
            let (x, y) = area.centre();
            let at =
                |side: f32| view.screen.viewport.confine((x + side * dx * length / 2.0, y + side * dy * length / 2.0));
            self.touch([Finger::down(at(1.0)).move_to(at(-1.0), DRAG_MS).rest(REST_MS).up()]).await?;
            let after = self.after_stroke(&view, pane).await?;
            if !has_moved(&view, &after, pane) {
                return Ok(done);
            }
            (view, done, left) = (after, Done::Ok, left - length);
        }
        Err(flow_engine::DriverError::Failed(format!("the list has no end after {MOST_STROKES} strokes")).into())
    }

    /// An iOS list that is pulled past its end springs back, so what seems to have moved is looked at again.
    async fn after_stroke(&mut self, before: &View, pane: NodeId) -> Result<Arc<View>, ActionError> {
        let mut after = self.present().await?;
        for _ in 0..5 {
            if self.os == Os::Android || !has_moved(before, &after, pane) {
                break;
            }
            self.look_again().await?;
            let earlier = std::mem::replace(&mut after, self.sight.view.clone());
            if !has_moved(&earlier, &after, pane) {
                break;
            }
        }
        Ok(after)
    }
}

fn extent(area: Rect, direction: Direction) -> f32 {
    if direction.is_sideways() { area.width } else { area.height }
}

/// An iOS slider moves only by its thumb, whose place its percentage gives.
fn thumb(view: &View, slider: Element) -> Option<Point> {
    let percent: f32 = view.origin(slider)?.attribute("value")?.strip_suffix('%')?.trim().parse().ok()?;
    let (track, radius) = (slider.bounds, slider.bounds.height / 2.0);
    Some((track.x + radius + (track.width - 2.0 * radius) * percent.clamp(0.0, 100.0) / 100.0, track.centre().1))
}

/// What scrolls at or around a node, or inside it; without a node, the largest thing that scrolls that way.
fn pane_of(view: &View, node: Option<NodeId>, direction: Direction) -> Result<Option<Element<'_>>, Obstacle> {
    let scrolls = |pane: &Element| pane.is(States::SCROLLABLE);
    let runs_that_way = |pane: &Element| view.origin(*pane).is_some_and(|it| it.sideways == direction.is_sideways());
    let largest = |scope: Element<'_>| {
        let best = scope.subtree().filter(scrolls).max_by_key(|pane| (runs_that_way(pane), pane.bounds.area() as u64));
        best.map(|pane| pane.id)
    };
    let tree = &view.screen.tree;
    let pane = match node {
        None => tree.root().and_then(largest),
        Some(node) => {
            let named = element(view, node)?;
            let mut around = named.lineage().filter(scrolls);
            around.clone().find(runs_that_way).or(around.next()).map(|pane| pane.id).or_else(|| largest(named))
        }
    };
    Ok(pane.and_then(|pane| tree.get(pane)))
}

/// Whether the pane's content is elsewhere. One run of words may change by itself, as a clock does.
fn has_moved(before: &View, after: &View, pane: NodeId) -> bool {
    let (Some(old), Some(new)) = (before.screen.tree.get(pane), after.screen.tree.get(pane)) else { return true };
    let pairs = || old.subtree().zip(new.subtree());
    let reworded = pairs().filter(|(old, new)| old.text != new.text || old.names.label != new.names.label).count();
    let runs = old.subtree().filter(|run| run.role == Role::Text).count();
    let shifted = |(old, new): (Element, Element)| {
        old.bounds != new.bounds && (old.bounds.y != new.bounds.y || old.content() == new.content())
    };
    old.subtree().count() != new.subtree().count() || pairs().any(shifted) || reworded > usize::from(runs > 2)
}
