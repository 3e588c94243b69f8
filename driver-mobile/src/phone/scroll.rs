//! Scrolls by strokes, and tells from the screen when a list has reached its end.

use std::sync::Arc;

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Direction, Distance, Done, Obstacle};
use flow_engine::screen::{Element, NodeId, Role, States};

use super::Phone;
use super::gesture::{STROKE, extent};
use super::reach::{element, free_part};
use crate::area::Area;
use crate::source::View;
use crate::{Os, facets};

/// A shorter move, as a share of the screen's width, might be taken for a tap.
const SHORTEST_STROKE: f32 = 0.04;
const MOST_STROKES: usize = 200;

impl Phone {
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
            self.slide(at(1.0), at(-1.0)).await?;
            let after = self.after_stroke(&view, pane).await?;
            if !has_moved(&view, &after, pane) {
                return Ok(done);
            }
            (view, done, left) = (after, Done::Ok, left - length);
        }
        Err(DriverError::Failed(format!("the list has no end after {MOST_STROKES} strokes")).into())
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
