//! Clicks, holds, opens and closes the thing that a step names.

use std::time::Duration;

use flow_syntax::{Click, Platform, Target};

use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::describe::mention;
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Want, is_control, row_of, state_of};
use crate::screen::{Element, Place, Role, States};

impl Turn<'_> {
    pub async fn click(&mut self, target: &Target, click: Click) -> Result<(), Fault> {
        let label =
            target.readings.iter().find_map(|reading| reading.name.as_ref()).map(|name| name.plain().to_lowercase());
        if let Some(answer @ ("ok" | "yes" | "cancel" | "no")) =
            label.as_deref().filter(|_| self.seat.platform == Platform::Web)
            && self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?.dialog.is_some()
        {
            return self.answer(matches!(answer, "ok" | "yes"), None).await;
        }
        if self.seat.platform == Platform::Terminal {
            let words = self.words.clone();
            return self
                .act(Calm::Whole, None, |checker| Move::click(checker.resolver.words_on_screen(target, &words)?, click))
                .await
                .map(drop);
        }
        self.act_on(target, Want::Press, |place| Move::click(place, click)).await.map(drop)
    }

    pub async fn long_press(&mut self, target: &Target, length: Duration) -> Result<(), Fault> {
        let hold = |place: Place| {
            let hover = Move::hover(place);
            Ok(Move { action: hover.aim.map(|spot| Action::LongPress(spot, length)), ..hover })
        };
        self.act_on(target, Want::Press, hold).await.map(drop)
    }

    /// Clicks what opens or closes something, unless that says that it is so already.
    pub async fn expand(&mut self, target: &Target, open: bool, by_toggle: bool) -> Result<(), Fault> {
        let toggle = |place: Place| {
            let element = place.element;
            let says_so = |part: &Element| part.is(States::EXPANDED | States::COLLAPSED);
            let head = element.runs().next().unwrap_or(element).bounds;
            let row = row_of(element);
            let takes_a_click =
                |part: Element| part.is(States::CLICKABLE) || is_control(part) || part.role == Role::Image;
            let own = element
                .lineage()
                .take(4)
                // An entry is inside the open group that it belongs to, and does not head it.
                .filter(|holder| {
                    holder.runs().next().is_none_or(|first| first.bounds.is_level_with(&head)) || *holder == element
                })
                .find(says_so)
                .or_else(|| place.elements().find(|part| says_so(part) && part.bounds.is_level_with(&head)));
            let beside = || row.subtree().find(|part| by_toggle && says_so(part) && part.bounds.is_level_with(&head));
            match own.or_else(beside).filter(|_| by_toggle || element.role != Role::Link) {
                Some(toggle) if state_of(toggle, flow_syntax::State::Open) == Some(open) => Ok(Move::nothing(toggle)),
                Some(toggle) if by_toggle && !toggle.contains(element) => Move::click(toggle, Click::default()),
                None if by_toggle && !element.lineage().take(6).chain(row.subtree()).any(takes_a_click) => {
                    Err(Fault::new(FailureKind::Target, format!("nothing opens or closes {}", mention(element)))
                        .open()
                        .into())
                }
                _ => Move::click(place, Click::default()),
            }
        };
        self.act_on(target, Want::Press, toggle).await.map(drop)
    }
}
