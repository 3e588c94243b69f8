//! Drags things onto, past or away from others, and sliders to a value.

use flow_syntax::{Direction, DragEnd, Target};

use super::target::Move;
use super::turn::Turn;
use super::wait::Calm;
use crate::action::{Action, Spot};
use crate::check::{Checker, Doubt, number_in};
use crate::fault::Fault;
use crate::resolve::{Resolver, Want, is_control, members, record_of};
use crate::screen::{Element, Place, Role, States};

impl Turn<'_> {
    pub async fn drag(&mut self, target: &Target, end: &DragEnd) -> Result<(), Fault> {
        let words = self.words.clone();
        let drag = |checker: Checker| {
            let resolver = checker.resolver;
            let dragged = resolver.aim(target, Want::Sight, &words)?;
            let element = dragged.element;
            let start = Move::hover(dragged).aim.unwrap_or(element.id.into());
            let action = match end {
                DragEnd::On(value)
                    if element.role == Role::Slider
                        && let Some(value) =
                            value.phrase.as_ref().filter(|value| number_in(&value.plain()).is_some()) =>
                {
                    Action::Fill(element.id, value.plain().trim_end_matches('%').to_owned())
                }
                end => Action::Drag(start, drop_spot(resolver, element, end, &words)?),
            };
            Move::with(element, action)
        };
        self.act(Calm::Whole, None, drag).await.map(drop)
    }
}

fn drop_spot<'s>(resolver: Resolver<'s>, dragged: Element<'s>, end: &DragEnd, clause: &str) -> Result<Spot, Doubt> {
    let beside = |other: &Target, along: f32| {
        let other = resolver.aim(other, Want::Sight, clause)?.element;
        let item = other.lineage().find(|holder| holder.is(States::DRAGGABLE)).or(record_of(other)).unwrap_or(other);
        let in_a_row =
            item.bounds.is_level_with(&dragged.bounds) && item.parent().is_some_and(|list| list.contains(dragged));
        Ok(Spot { node: item.id, at: Some(if in_a_row { (along, 0.5) } else { (0.5, along) }) })
    };
    let moved = |direction: &Direction, across: f32, down: f32| {
        let (x, y) = match direction {
            Direction::Left => (-across, 0.0),
            Direction::Right => (across, 0.0),
            Direction::Up => (0.0, -down),
            Direction::Down => (0.0, down),
        };
        Spot {
            node: dragged.id,
            at: Some((0.5 + x / dragged.bounds.width.max(1.0), 0.5 + y / dragged.bounds.height.max(1.0))),
        }
    };
    match end {
        DragEnd::On(area) => {
            // An item is dropped on itself; a title stands for the area under it.
            let item = resolver.one(area, Want::Sight).ok().filter(|place| {
                place.element.lineage().any(|holder| holder.is(States::DRAGGABLE) && holder.content() == place.text())
            });
            let place: Place = item.map_or_else(
                || resolver.aim(area, Want::Container, clause).or_else(|_| resolver.aim(area, Want::Sight, clause)),
                Ok,
            )?;
            let is_zone = |next: &Element| {
                !place.is_one_element()
                    && !is_control(*next)
                    && (next.content().is_empty() || !members(*next).is_empty())
            };
            Ok(place.element.next_sibling().filter(is_zone).unwrap_or(place.element).id.into())
        }
        DragEnd::Before(other) => beside(other, 0.15),
        DragEnd::After(other) => beside(other, 0.85),
        DragEnd::By(direction, pixels) => Ok(moved(direction, *pixels as f32, *pixels as f32)),
        DragEnd::Edge(direction) => {
            let (view, (x, y)) = (resolver.screen.viewport, dragged.bounds.centre());
            let room = |before: f32, after: f32| if matches!(direction, Direction::Left | Direction::Up) { before } else { after } - 2.0;
            Ok(moved(direction, room(x - view.x, view.right() - x), room(y - view.y, view.bottom() - y)))
        }
    }
}
