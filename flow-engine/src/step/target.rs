//! Gets input to a target: keeps trying until it is there and usable, and never sends twice.

use std::time::Duration;

use flow_syntax::{Click, Target};

use super::capture::Focus;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::{Action, ActionError, Done, Obstacle, Spot};
use crate::check::{Checker, Doubt};
use crate::describe::mention;
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Miss, Resolver, Usage, Want, is_control, is_tickable, state_of};
use crate::screen::{Element, NodeId, Place, Role, States};

/// A cover can fade, and a target come to rest, with no change that a driver counts.
const RETRY_PERIOD: Duration = Duration::from_millis(100);

/// What to do about a target, decided from one screen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    /// The element that the words meant.
    pub node: NodeId,
    /// Where the pointer goes first.
    pub aim: Option<Spot>,
    /// `None` where aiming is all, or all is as it should be already.
    pub action: Option<Action>,
}

impl Move {
    pub fn nothing(element: Element) -> Self {
        Self { node: element.id, aim: None, action: None }
    }

    pub fn hover(place: Place) -> Self {
        Self { aim: Some(spot_of(place)), ..Self::nothing(place.element) }
    }

    pub fn click<'t>(place: impl Into<Place<'t>>, click: Click) -> Result<Self, Doubt> {
        let place = place.into();
        let spot = spot_of(place);
        Ok(Self { node: usable(place.element)?.id, aim: Some(spot), action: Some(Action::Click(spot, click)) })
    }

    pub fn with(element: Element, action: Action) -> Result<Self, Doubt> {
        Ok(Self { action: Some(action), ..Self::nothing(usable(element)?) })
    }
}

/// The middle of a card or row may be a button of its own, so the pointer goes to its words.
fn spot_of(place: Place) -> Spot {
    let element = place.element;
    // A styled switch keeps its input at no size inside the thing that is drawn.
    if is_tickable(element) && element.is(States::UNDRAWN) && element.bounds.area() == 0.0 {
        return element.lineage().find(|drawn| drawn.bounds.area() > 0.0).unwrap_or(element).id.into();
    }
    // Or it holds its label, and takes a click only on its track.
    if element.role == Role::Switch
        && !element.is(States::CLICKABLE)
        && let Some(track) = element.children().find(|part| part.is(States::CLICKABLE) && part.content().is_empty())
    {
        return track.id.into();
    }
    // A dropdown's own input may let the pointer through to the box around it.
    if element.role == Role::ComboBox
        && let Some(frame) = element.lineage().skip(1).take(4).find(|frame| frame.role == Role::ComboBox)
    {
        return frame.id.into();
    }
    let is_own = |run: &Element| {
        !run.lineage().take_while(|&holder| place.contains(holder) && holder != element).any(is_control)
    };
    let mut runs = place.elements().filter(|run| run.role == Role::Text && !run.content().is_empty());
    let words = if is_control(element) {
        None
    } else {
        place
            .elements()
            .filter(|run| run.role == Role::Text && !run.content().is_empty())
            .find(is_own)
            .or_else(|| runs.next())
    };
    let is_canvas = crate::resolve::is_editor(element)
        || element.subtree().take(3).any(|part| part.names.tag == "canvas")
        || element.subtree().take(200).any(|part| part.is(States::EDITABLE) && part.is(States::MULTIPLE));
    words.filter(|_| !is_canvas).unwrap_or(element).id.into()
}

pub(super) fn usable(element: Element) -> Result<Element, Doubt> {
    if element.lineage().take(4).any(|holder| holder.is(States::DISABLED) && (holder == element || is_control(holder)))
        || element.lineage().take(3).any(is_control) && state_of(element, flow_syntax::State::Enabled) == Some(false)
    {
        let name = mention(element).replacen("the disabled ", "the ", 1);
        return Err(Fault::new(FailureKind::Target, format!("{name} is disabled")).into());
    }
    Ok(element)
}

impl<'s> Resolver<'s> {
    /// The one place that an action's words mean, or the fault that explains why not.
    pub(super) fn aim(&self, target: &Target, want: Want, clause: &str) -> Result<Place<'s>, Doubt> {
        self.one(target, want).map_err(|miss| match miss {
            Miss::Needs(query) => Doubt::Needs(query),
            miss => self.explain(&miss, clause).into(),
        })
    }
}

impl Turn<'_> {
    /// Resolves a target and makes the move that `decide` gives for it.
    pub async fn act_on(
        &mut self,
        target: &Target,
        want: Want,
        decide: impl Fn(Place) -> Result<Move, Doubt> + Sync,
    ) -> Result<Move, Fault> {
        let words = self.words.clone();
        let calm = if want == Want::Fill { Calm::ButTimers } else { Calm::Whole };
        let made = self.act(calm, Some(target), |checker| decide(checker.resolver.aim(target, want, &words)?)).await;
        self.remember(target);
        if want == Want::Press {
            self.seat.recent.usage = Usage::Opened;
        }
        made.map_err(|fault| fault.at(target.span))
    }

    pub fn remember(&mut self, target: &Target) {
        let leans_on_it =
            |target: &Target| target.readings.iter().any(|reading| reading.handle == Some(flow_syntax::Handle::It));
        if !leans_on_it(target)
            && !target
                .readings
                .iter()
                .flat_map(|reading| &reading.relations)
                .any(|relation| leans_on_it(&relation.anchor))
        {
            (self.seat.recent.target, self.seat.recent.usage) = (Some(target.clone()), Usage::Named);
        }
    }

    /// Looks, decides and makes the move, again and again until input is sent or time is up.
    pub async fn act(
        &mut self,
        calm: Calm,
        target: Option<&Target>,
        decide: impl Fn(Checker) -> Result<Move, Doubt> + Sync,
    ) -> Result<Move, Fault> {
        let mut patience = Deadline::for_input();
        self.seat.calm_screen(calm, &mut patience).await?;
        let mut deadline = self.deadline();
        let mut aimed = None;
        let mut may_reveal = target.filter(|_| self.seat.platform == flow_syntax::Platform::Web);
        loop {
            self.refuse_under_dialog()?;
            let (fault, poll) = match self.seat.decide(&decide).await? {
                Ok(planned) => match self.make(&planned, &mut aimed).await {
                    Ok(true) => {
                        self.seat.recent.touched = Some(planned.node);
                        return Ok(planned);
                    }
                    Ok(false) if deadline.has_passed() => (self.obstructed(&planned, &Obstacle::Moving), None),
                    Ok(false) => {
                        self.seat.observe().await?;
                        continue;
                    }
                    Err(ActionError::Failed(error)) => return Err(error.into()),
                    Err(ActionError::NotSent(obstacle)) => {
                        aimed = None;
                        let closed_popup = matches!(obstacle, Obstacle::Covered(_))
                            && self.close_popup(planned.node, &obstacle).await?;
                        if closed_popup || obstacle == Obstacle::Gone && !deadline.has_passed() {
                            self.seat.calm_screen(calm, &mut Deadline::for_input()).await?;
                            continue;
                        }
                        (self.obstructed(&planned, &obstacle), Some(RETRY_PERIOD))
                    }
                },
                Err(fault) => {
                    if let Some(target) = may_reveal.take_if(|_| fault.open && self.seat.is_settled()) {
                        self.hover_anchor(target).await?;
                        continue;
                    }
                    (fault, None)
                }
            };
            if self.gives_up(&deadline) {
                return Err(fault);
            }
            self.seat.await_change(&mut deadline, poll).await?;
            self.seat.calm_screen(calm, &mut patience).await?;
        }
    }

    /// False where moving the pointer changed the screen, so that the target must be resolved again.
    async fn make(&mut self, planned: &Move, aimed: &mut Option<Spot>) -> Result<bool, ActionError> {
        self.outcome.focus = Focus::Node(planned.node);
        if let Some(spot) = planned.aim.filter(|&spot| *aimed != Some(spot)) {
            if planned.action.is_none() {
                self.seat.begin_action(false);
            }
            *aimed = Some(spot);
            if self.seat.perform(Action::Aim(spot)).await? == Done::Changed && planned.action.is_some() {
                return Ok(false);
            }
        }
        if let Some(action) = &planned.action {
            if planned.aim.is_some() {
                self.view_before_press(planned.node).await;
            }
            self.seat.perform(action.clone()).await?;
        }
        Ok(true)
    }

    /// A row's buttons often show only under the pointer, and a user who goes for one brings the pointer there.
    async fn hover_anchor(&mut self, target: &Target) -> Result<(), Fault> {
        let Some(relation) = target.readings.first().and_then(|reading| reading.relations.first()) else {
            return Ok(());
        };
        let in_a_row = |checker: Checker| {
            let anchor = checker.resolver.aim(&relation.anchor, Want::Sight, "")?;
            Ok(crate::resolve::record_of(anchor.element).map(|_| spot_of(anchor)))
        };
        if let Ok(Some(spot)) = self.seat.decide(in_a_row).await?
            && let Err(ActionError::Failed(error)) = self.seat.perform(Action::Aim(spot)).await
        {
            return Err(error.into());
        }
        self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await.map(drop)
    }

    fn obstructed(&self, planned: &Move, obstacle: &Obstacle) -> Fault {
        let name = |id| self.seat.screen.tree.get(id).map(mention);
        let fault =
            Fault::obstructed(&format!("could not use {}", name(planned.node).unwrap_or("it".into())), obstacle);
        let layer =
            |id| self.seat.screen.tree.get(id)?.lineage().find(|holder| !holder.content().is_empty()).map(mention);
        match obstacle {
            Obstacle::Covered(Some(cover)) => {
                layer(*cover).into_iter().fold(fault, |fault, cover| fault.note(format!("in the way is {cover}")))
            }
            _ => fault,
        }
    }
}
