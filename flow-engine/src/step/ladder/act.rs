//! Does one act of a model, within the limits on what a model may do, as the plain step that says the same.

use std::time::Duration;

use flow_syntax::{Clause, Click, Command, Distance, DragEnd, Modifiers, MouseButton, Platform, TabName, Target, Text};
use url::Url;

use super::ask::{Inquiry, model_fault};
use super::identity::surroundings;
use super::outline::is_drawing;
use super::trail::{Footstep, Trail};
use super::view::Sight;
use crate::action::{Action, Spot};
use crate::check::Checker;
use crate::clause::called;
use crate::describe::{describe, mention};
use crate::fault::{FailureKind, Fault};
use crate::planner::Act;
use crate::resolve::{Want, is_field, is_tickable};
use crate::screen::{Element, NodeId, Role, Screen, States};
use crate::step::navigate::absolute;
use crate::step::target::Move;
use crate::step::wait::Calm;
use crate::step::{Stage, StepOutcome};

const PAUSE: Duration = Duration::from_secs(1);

/// Whether an answer was of use; if not, the reason, which the model is told. The outer fault ends the step.
pub(super) type Taken<T = ()> = Result<Result<T, String>, Fault>;

pub(super) fn off_limits(url: &Url) -> Fault {
    let site = if url.has_host() { url.origin().ascii_serialization() } else { format!("a {}: address", url.scheme()) };
    forbidden(&format!("go to {site}, which the flow has neither named nor visited"))
        .help("if that is meant, name the site in the step")
}

fn forbidden(what: &str) -> Fault {
    model_fault(format!("a model may not {what}"))
}

impl Act {
    /// The item that it is done to, and what for.
    pub(super) fn item(&self) -> Option<(usize, Want)> {
        Some(match *self {
            Self::Click(item) | Self::DoubleClick(item) | Self::ContextClick(item) | Self::Hover(item) => {
                (item, Want::Press)
            }
            Self::ClickAt(item, _) | Self::Drag(item, _) => (item, Want::Sight),
            Self::Fill(item, _) => (item, Want::Fill),
            Self::Select(item, _) => (item, Want::Chooser),
            Self::Tick(item, _) => (item, Want::Tick),
            Self::Scroll(Some(item), _) => (item, Want::Container),
            _ => return None,
        })
    }

    /// Whether all that it can do is bring something into sight.
    pub(super) fn only_reveals(&self, element: Option<Element>) -> bool {
        let unfolds = |element: Element| element.is(States::COLLAPSED) || element.role == Role::Tab;
        matches!(self, Self::Hover(_) | Self::Scroll(..) | Self::HideKeyboard | Self::Wait)
            || matches!(self, Self::Click(_)) && element.is_some_and(unfolds)
    }
}

impl Stage {
    pub(super) async fn screen(&mut self) -> Result<Screen, Fault> {
        Ok(self.seat().await?.0.screen.clone())
    }

    pub(super) async fn describe_node(&mut self, node: NodeId, want: Want) -> Result<Option<Target>, Fault> {
        self.decide(|checker: Checker| {
            let element = checker.resolver.screen.tree.get(node);
            Ok(element.and_then(|element| describe(&checker.resolver, element, want)))
        })
        .await
    }

    /// Ends the step if a model may not use this element at all.
    pub(super) fn permit(&self, element: Option<Element>, screen: &Screen) -> Result<(), Fault> {
        let ladder = &self.setup.ladder;
        if screen.terminal.is_some() && !ladder.planner().is_some_and(|planner| planner.limits().terminal_input) {
            return Err(forbidden("send input to a terminal")
                .help("allow it with `terminal_input: true` among the model's limits"));
        }
        let links = element.into_iter().flat_map(Element::lineage).filter(|holder| holder.role == Role::Link);
        let leads_to = links.filter_map(|link| Url::parse(&screen.url).ok()?.join(&link.names.link).ok());
        // A link with a script is the page's own button.
        match leads_to.filter(|url| url.scheme() != "javascript").find(|url| !ladder.origins.allows(url)) {
            Some(url) if self.seat_name().0 == Platform::Web => Err(off_limits(&url)),
            _ => Ok(()),
        }
    }

    pub(super) async fn perform(
        &mut self,
        act: &Act,
        sight: &Sight,
        inquiry: &Inquiry,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Taken {
        let screen = self.screen().await?;
        let node = match act.item().map(|(number, _)| sight.node(number)).transpose() {
            Ok(node) => node,
            Err(why) => return Ok(Err(why)),
        };
        let element = node.and_then(|node| screen.tree.get(node));
        if *act != Act::Wait {
            self.permit(element.filter(|_| !matches!(act, Act::Hover(_))), &screen)?;
        }
        let command = match element {
            Some(element) if element.role == Role::FileField => return Err(forbidden("choose a file")),
            Some(element) => match self.command_on(act, element, sight, inquiry).await? {
                Ok(Some(command)) => command,
                Ok(None) => return self.click_unnamed(act, element, &screen, trail, outcome).await,
                Err(why) => return Ok(Err(why)),
            },
            None => self.command_alone(act, &screen, inquiry)?,
        };
        // A terminal takes input at once, where the model had seen it come to rest.
        if screen.terminal.is_some() {
            trail.steps.push(Clause::Do(Command::Settle).into());
        }
        self.tread(Footstep { on: element.map(surroundings), ..Clause::Do(command).into() }, inquiry, trail, outcome)
            .await
    }

    /// Plays a step that a model chose, and adds it to the trail if it worked.
    pub(super) async fn tread(
        &mut self,
        mut step: Footstep,
        inquiry: &Inquiry,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Taken {
        inquiry.wording.refer(&mut step.clause, &self.setup);
        let played = self.clause(&step.clause, true, outcome).await;
        if played.as_ref().err().is_none_or(|fault| fault.kind == FailureKind::Target) {
            self.look_after_act(outcome).await?;
        }
        match played {
            Ok(()) => trail.steps.push(step),
            Err(fault) if fault.kind == FailureKind::Target => return Ok(Err(fault.message)),
            Err(fault) => return Err(Fault { span: None, ..fault }),
        }
        Ok(Ok(()))
    }

    /// `None` for a click that no words can describe.
    async fn command_on(
        &mut self,
        act: &Act,
        element: Element<'_>,
        sight: &Sight,
        inquiry: &Inquiry,
    ) -> Taken<Option<Command>> {
        let suits = match act {
            Act::Fill(..) => is_field(element),
            Act::Tick(..) => is_tickable(element),
            Act::ClickAt(..) => is_drawing(element) && inquiry.is_pictured,
            _ => true,
        };
        if !suits {
            return Ok(Err(format!("that can't be done to {}", mention(element))));
        }
        let want = act.item().map_or(Want::Press, |(_, want)| want);
        let Some(target) = self.describe_node(element.id, want).await?.filter(|_| !matches!(act, Act::ClickAt(..)))
        else {
            let is_click = matches!(act, Act::Click(_) | Act::ClickAt(..));
            return Ok(if is_click {
                Ok(None)
            } else {
                Err(format!("{} can't be told from others like it", mention(element)))
            });
        };
        Ok(Ok(Some(match act {
            Act::DoubleClick(_) => Command::Click(target, Click { count: 2, ..Click::default() }),
            Act::ContextClick(_) if self.seat().await?.0.is_phone() => Command::LongPress(target, None),
            Act::ContextClick(_) => Command::Click(target, Click { button: MouseButton::Right, ..Click::default() }),
            Act::Hover(_) => Command::Hover(target),
            Act::Fill(_, text) if text.is_empty() => Command::Clear(target),
            Act::Fill(_, text) => Command::Fill(target, inquiry.wording.typed(text)),
            Act::Select(_, option) => {
                Command::Select { options: vec![called(Text::quoted(option))], from: Some(target) }
            }
            Act::Tick(_, on) => Command::Tick(target, *on),
            Act::Scroll(_, direction) => Command::Scroll(Some(target), *direction, Distance::Screens(1.0)),
            Act::Drag(_, onto) => {
                let Ok(onto) = sight.node(*onto) else {
                    return Ok(Err("there is no such element to drop it on".into()));
                };
                let Some(end) = self.describe_node(onto, Want::Sight).await? else {
                    return Ok(Err("where to drop it is unclear".into()));
                };
                Command::Drag(target, DragEnd::On(end))
            }
            _ => Command::Click(target, Click::default()),
        })))
    }

    fn command_alone(&self, act: &Act, screen: &Screen, inquiry: &Inquiry) -> Result<Command, Fault> {
        let on_the_web = self.seat_name().0 == Platform::Web;
        Ok(match act {
            Act::Type(text) => Command::Type(inquiry.wording.typed(text)),
            Act::Press(chord)
                if screen.terminal.is_none()
                    && (Modifiers { shift: false, ..chord.modifiers }) != Modifiers::default() =>
            {
                return Err(forbidden("press a shortcut"));
            }
            Act::Press(chord) => Command::Press(*chord),
            Act::Scroll(_, direction) => Command::Scroll(None, *direction, Distance::Screens(1.0)),
            Act::GoTo(address) if on_the_web => Command::GoTo(self.address(address, screen)?),
            Act::NewTab if on_the_web => Command::SwitchTab(TabName::New),
            Act::GoTo(_) | Act::NewTab => return Err(forbidden("leave the app for an address")),
            Act::HideKeyboard if screen.tree.iter().any(|part| part.role == Role::Keyboard) => Command::HideKeyboard,
            Act::Back => Command::Back,
            Act::Answer(accept, text) => {
                Command::Answer(*accept, text.as_ref().map(|text| inquiry.wording.typed(text)))
            }
            _ => Command::Sleep(PAUSE),
        })
    }

    /// An address under the base URL is kept as a path, so that it holds wherever the app is served.
    fn address(&self, address: &str, screen: &Screen) -> Result<Text, Fault> {
        let here = Some(screen.url.as_str()).filter(|url| url.starts_with("http")).or(self.setup.base_url.as_deref());
        let url = absolute(address, here, "").ok().and_then(|url| Url::parse(&url).ok());
        let url = url.ok_or_else(|| forbidden("go to what is not an address"))?;
        if !self.setup.ladder.origins.allows(&url) || !url.has_host() {
            return Err(off_limits(&url));
        }
        let base = self.setup.base_url.as_deref().and_then(|base| Url::parse(base).ok());
        let is_under_base = base.is_some_and(|base| base.origin() == url.origin()) && !url.path().starts_with("//");
        Ok(Text::quoted(if is_under_base { &url[url::Position::BeforePath..] } else { url.as_str() }))
    }

    /// Clicks a point of a drawing, or an element that no words single out.
    pub(super) async fn click_unnamed(
        &mut self,
        act: &Act,
        element: Element<'_>,
        screen: &Screen,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Taken {
        let (frame, bounds) = (screen.viewport, element.bounds);
        let at = match *act {
            Act::ClickAt(_, (x, y)) => Some((
                (frame.x + x * frame.width - bounds.x) / bounds.width,
                (frame.y + y * frame.height - bounds.y) / bounds.height,
            )),
            _ => None,
        };
        if at.is_some_and(|(x, y)| !(0.0..=1.0).contains(&x) || !(0.0..=1.0).contains(&y)) {
            return Ok(Err(format!("that point is not on {}", mention(element))));
        }
        let spot = Spot { node: element.id, at };
        let click = |_: Checker| {
            Ok(Move { node: spot.node, aim: Some(spot), action: Some(Action::Click(spot, Click::default())) })
        };
        match self.turn(&Clause::Do(Command::Settle), true, outcome).await?.act(Calm::Whole, None, click).await {
            Err(fault) if fault.kind == FailureKind::Target => return Ok(Err(fault.message)),
            made => made?,
        };
        let words = format!("{}{}", if at.is_some() { "a point of " } else { "" }, mention(element));
        outcome.log.push(format!("Click {words}"));
        trail.cannot_lock(format!("no plain step names {words}"));
        trail.steps.push(Clause::Do(Command::Click(called(Text::words(words)), Click::default())).into());
        self.look_after_act(outcome).await.map(|_| Ok(()))
    }
}
