//! Finds the point at which a finger reaches a node. A tap on a covered point succeeds, and hits the cover.

use flow_engine::action::{ActionError, Direction, Distance, Done, Obstacle, Spot};
use flow_engine::screen::{Element, NodeId, Rect, Role, States};

use super::Phone;
use crate::Os;
use crate::area::{Area, Point};
use crate::source::{View, is_control};

const LOOKS_FOR_STILLNESS: usize = 3;
/// The most of the screen's height that Android's keyboard covers, in portrait and in landscape.
const LARGEST_KEYBOARD: (f32, f32) = (0.55, 0.75);
/// Where a node is tried, as fractions of its width and of its height.
const TRIES: [f32; 5] = [0.5, 0.25, 0.75, 0.08, 0.92];

impl Phone {
    pub(super) async fn aim(&mut self, spot: Spot) -> Result<Done, ActionError> {
        self.reach(spot).await?;
        Ok(if self.sight.differs_from_observed() { Done::Changed } else { Done::Ok })
    }

    /// Waits for the node to be still, and gets the keyboard out of its way.
    pub(super) async fn reach(&mut self, spot: Spot) -> Result<Point, ActionError> {
        self.wait_until_still(spot.node).await?;
        if self.is_under_keyboard(spot).await? {
            self.uncover(spot.node).await?;
            self.wait_until_still(spot.node).await?;
            if self.is_under_keyboard(spot).await? {
                return Err(Obstacle::Covered(self.sight.view.keyboard().map(|keyboard| keyboard.id)).into());
            }
        }
        Ok(point_of(&self.sight.view, spot, self.os)?)
    }

    async fn wait_until_still(&mut self, node: NodeId) -> Result<(), ActionError> {
        for _ in 0..LOOKS_FOR_STILLNESS {
            if self.sight.is_still(node) {
                break;
            }
            self.look_again().await?;
            element(&self.sight.view, node)?;
        }
        if self.sight.is_still(node) { Ok(()) } else { Err(Obstacle::Moving.into()) }
    }

    async fn is_under_keyboard(&mut self, spot: Spot) -> Result<bool, ActionError> {
        let view = self.sight.view.clone();
        let target = element(&view, spot.node)?;
        if self.os == Os::Ios {
            return Ok(target.is(States::COVERED));
        }
        if point_of(&view, spot, self.os)?.1 < keyboard_limit(&view, self.os) {
            return Ok(false);
        }
        self.ask_about_keyboard().await?;
        Ok(self.sight.keyboard)
    }

    /// An iPhone's keyboard goes only by one of its keys, which an app may act on, so scrolling is tried first.
    async fn uncover(&mut self, node: NodeId) -> Result<(), ActionError> {
        let scrolls = element(&self.sight.view, node)?.lineage().any(|outer| outer.is(States::SCROLLABLE));
        if self.os == Os::Ios && scrolls {
            self.scroll(Some(node), Direction::Down, Distance::Screens(1.0)).await?;
            if !element(&self.sight.view, node)?.is(States::COVERED) {
                return Ok(());
            }
        }
        match self.dismiss_keyboard(&[]).await {
            Err(refusal) if refusal.is_fatal() => Err(refusal.into()),
            _ => Ok(()),
        }
    }

    /// What is in the tree is in view, unless the keyboard lies over it.
    pub(super) async fn reveal(&mut self, node: NodeId) -> Result<(), ActionError> {
        let view = self.present().await?;
        if element(&view, node)?.is(States::COVERED) {
            self.uncover(node).await?;
        }
        Ok(())
    }
}

pub(super) fn element(view: &View, node: NodeId) -> Result<Element<'_>, Obstacle> {
    view.screen.tree.get(node).ok_or(Obstacle::Gone)
}

/// Above this line a keyboard covers nothing.
pub(super) fn keyboard_limit(view: &View, os: Os) -> f32 {
    let screen = view.screen.viewport;
    if os == Os::Ios {
        return view.keyboard().map_or(screen.bottom(), |keyboard| keyboard.bounds.y);
    }
    let share = if screen.width < screen.height { LARGEST_KEYBOARD.0 } else { LARGEST_KEYBOARD.1 };
    // The system keeps the field that is typed in above the keyboard, as far as it can.
    let typed_in = |field: &Element| {
        field.states.contains(States::FOCUSED | States::EDITABLE) && !field.is(States::COVERED | States::MULTIPLE)
    };
    let field = view.screen.tree.iter().find(typed_in).map_or(0.0, |field| field.bounds.bottom());
    field.max(screen.height * (1.0 - share))
}

/// A point of the node that nothing covers and, where there is one, that is on no other control either.
pub(super) fn point_of(view: &View, spot: Spot, os: Os) -> Result<Point, Obstacle> {
    let target = element(view, spot.node)?;
    if let Some(fractions) = spot.at {
        return Ok(view.screen.viewport.confine(target.bounds.at(fractions)));
    }
    let area = view.origin(target).and_then(|origin| origin.handle).unwrap_or(target.bounds);
    let takes_touch = |other: &Element| is_control(other.role, other.states) || is_bar(*other);
    let others = view.screen.tree.iter().filter(|other| !other.contains(target) && other.bounds.intersects(&area));
    let others: Vec<_> = others.filter(takes_touch).collect();
    let covers: Vec<_> = others.iter().copied().filter(|&other| lies_over(view, other, target, os)).collect();
    let points = || TRIES.into_iter().flat_map(|down| TRIES.map(|across| area.at((across, down))));
    let clear_of = |nodes: &[Element]| points().find(|&point| !nodes.iter().any(|node| node.bounds.holds(point)));
    clear_of(&others).or_else(|| clear_of(&covers)).ok_or(Obstacle::Covered(covers.last().map(|cover| cover.id)))
}

/// On iOS, lists run on under these.
fn is_bar(element: Element) -> bool {
    matches!(element.role, Role::Header | Role::TabList | Role::Toolbar | Role::Keyboard)
}

fn lies_over(view: &View, other: Element, target: Element, os: Os) -> bool {
    if target.contains(other) {
        return false;
    }
    if os == Os::Ios {
        // The source has already left out what is wholly covered.
        let scrolls_under = target.lineage().any(|outer| outer.is(States::SCROLLABLE) && !outer.contains(other));
        return other.role == Role::Keyboard || is_bar(other) && scrolls_under;
    }
    // Siblings are listed by position, and newer servers add the order in which they are drawn.
    let branch = |from: Element<'_>, to: Element<'_>| {
        let top = from.lineage().take_while(|outer| !outer.contains(to)).last()?;
        view.origin(top)?.attribute("drawing-order")?.parse::<u32>().ok()
    };
    let is_later = match (branch(other, target), branch(target, other)) {
        (Some(theirs), Some(ours)) if theirs != ours => theirs > ours,
        _ => other > target,
    };
    is_later && is_control(other.role, other.states)
}

/// The part of a box that bars and the keyboard leave free for a gesture.
pub(super) fn free_part(view: &View, of: Element, os: Os) -> Option<Rect> {
    let (mut top, mut bottom) = (of.bounds.y, of.bounds.bottom());
    if view.keyboard().is_some() {
        bottom = bottom.min(keyboard_limit(view, os));
    }
    let is_docked = |bar: &Element| is_bar(*bar) && !of.contains(*bar) && !bar.contains(of);
    for bar in view.screen.tree.iter().filter(is_docked).filter(|bar| bar.bounds.intersects(&of.bounds)) {
        match bar.bounds.centre().1 < of.bounds.centre().1 {
            true => top = top.max(bar.bounds.bottom()),
            false => bottom = bottom.min(bar.bounds.y),
        }
    }
    (bottom > top).then(|| Rect::new(of.bounds.x, top, of.bounds.width, bottom - top))
}
