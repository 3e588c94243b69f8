//! Scrolls, and finds what is out of view.

use flow_syntax::{Direction, Distance, Target};

use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::{Action, Done};
use crate::check::Checker;
use crate::fault::Fault;
use crate::resolve::Want;
use crate::screen::{NodeId, States};

impl Turn<'_> {
    /// The node that a gesture is made on.
    pub async fn surface(&mut self, target: Option<&Target>) -> Result<Option<NodeId>, Fault> {
        let Some(target) = target else { return Ok(None) };
        let words = self.words.clone();
        let find = |checker: Checker| {
            let resolver = checker.resolver;
            let place =
                resolver.aim(target, Want::Container, &words).or_else(|_| resolver.aim(target, Want::Sight, &words))?;
            let pane = || place.elements().take(200).find(|pane| pane.is(States::SCROLLABLE));
            Ok(Move::nothing(resolver.picture_called(target).or_else(pane).unwrap_or(place.element)))
        };
        Ok(Some(self.act(Calm::Whole, None, find).await?.node))
    }

    pub async fn scroll(
        &mut self,
        pane: Option<&Target>,
        direction: Direction,
        distance: Distance,
    ) -> Result<Done, Fault> {
        let node = self.surface(pane).await?;
        let done = self.send(Action::Scroll(node, direction, distance), Calm::Whole).await?;
        if done != Done::Unmoved || !self.seat.is_phone() {
            return Ok(done);
        }
        // A phone may still have been showing the last screen, or loading this one.
        self.seat.settled_screen(&mut self.deadline()).await?;
        let node = self.surface(pane).await?;
        self.send_now(Action::Scroll(node, direction, distance)).await
    }

    /// Brings the first match into view. A phone lists only what is in view, so there it scrolls down, then up.
    pub async fn find(&mut self, target: &Target) -> Result<(), Fault> {
        self.remember(target);
        let sought = |checker: Checker| match checker.resolver.sighting(target) {
            Some(node) => Ok(Move { node, aim: None, action: Some(Action::Reveal(node)) }),
            None => checker.resolver.aim(target, Want::Sight, "").map(|place| Move::nothing(place.element)),
        };
        let deadline = Deadline::after(4 * self.setup.timeouts.wait);
        for direction in [Direction::Down, Direction::Up] {
            while self.seat.is_phone() && !deadline.has_passed() {
                self.seat.observe().await?;
                if self.seat.decide(sought).await?.is_ok() {
                    return Ok(());
                }
                if self.scroll(None, direction, Distance::Screens(1.0)).await? == Done::Unmoved {
                    break;
                }
            }
        }
        self.act(Calm::Whole, None, sought).await.map(drop)
    }
}
