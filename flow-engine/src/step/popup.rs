//! Closes and answers what lies over the page: on a step's word, or because it is in a step's way.

use flow_syntax::{Click, Description, Noun, Platform, Target};

use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::{Action, ActionError, Obstacle, Spot};
use crate::check::{Checker, Doubt};
use crate::describe::mention;
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Miss, Resolver, Want, is_called, is_pressable, mentions, record_of, stems};
use crate::screen::{Element, NodeId, Place, Role, Screen, States};

/// How the labels of each kind of button begin, as stems. Earlier rows are preferred.
const REJECTING: &[&str] = &[
    "reject",
    "decline",
    "deny",
    "refuse",
    "only necessary",
    "necessary only",
    "only essential",
    "essential only",
    "use necessary",
    "accept necessary",
    "accept only",
    "no thank",
    "not now",
    "maybe later",
    "skip",
];
const CLOSING: &[&str] = &["close", "dismiss", "minimize", "minimise", "x"];
const ACCEPTING: &[&str] = &["accept", "allow", "agree", "i agree", "i accept", "got it", "i understand", "ok", "okay"];
const CONFIRMING: &[&str] = &["ok", "okay", "yes", "confirm", "accept", "allow", "continue"];
const CANCELLING: &[&str] = &["cancel", "no", "deny", "don t allow"];

/// What an overlay must be about for a step to close it unasked.
const INTRUSIONS: &[&str] = &["cookie", "consent", "gdpr", "newsletter", "subscribe", "chat", "livechat"];

const CAPTCHAS: &[&str] = &["captcha", "recaptcha", "hcaptcha", "turnstile", "cloudflare"];

impl Turn<'_> {
    /// Closes a consent, newsletter or chat overlay that blocks a target, unless the flow opened it. True if it did.
    pub async fn close_popup(&mut self, target: NodeId, obstacle: &Obstacle) -> Result<bool, Fault> {
        let screen = self.seat.screen.clone();
        let (Obstacle::Covered(Some(cover)), Some(target)) = (obstacle, screen.tree.get(target)) else {
            return Ok(false);
        };
        let Some(overlay) = screen.tree.get(*cover).and_then(|cover| intrusion_at(cover, target)) else {
            return Ok(false);
        };
        let Some(button) = button_in(overlay.into(), &[REJECTING, CLOSING, ACCEPTING]) else { return Ok(false) };
        let report = format!("closed a popup that was in the way, with {}", mention(button));
        if self.was_opened_by_the_flow(&screen, button.id) || self.outcome.popups.contains(&report) {
            return Ok(false);
        }
        let spot = Spot::from(button.id);
        for action in [Action::Aim(spot), Action::Click(spot, Click::default())] {
            match self.seat.perform(action).await {
                Ok(_) => {}
                Err(ActionError::NotSent(_)) => return Ok(false),
                Err(ActionError::Failed(error)) => return Err(error.into()),
            }
        }
        self.outcome.popups.push(report);
        Ok(true)
    }

    /// Whether it came with a click or key, on a page that stayed the same.
    fn was_opened_by_the_flow(&self, now: &Screen, part: NodeId) -> bool {
        let memory = &self.seat.memory;
        memory.single_input
            && memory.stayed(now)
            && memory.before.as_ref().is_some_and(|before| before.tree.get(part).is_none())
    }

    /// Closes a dialog, banner or menu by a control of its own.
    pub async fn close(&mut self, target: &Target) -> Result<(), Fault> {
        let screen = self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
        let noun = target.readings.first().and_then(|reading| reading.noun);
        if screen.dialog.is_some() && matches!(noun, Some(Noun::Dialog | Noun::Alert)) {
            return self.answer(false, None).await;
        }
        let words = self.words.clone();
        let close = |checker: Checker| {
            let popup = checker
                .resolver
                .aim(target, Want::Container, &words)
                .or_else(|doubt| overlay_about(checker.resolver.screen, target).map(Place::from).ok_or(doubt))?;
            let is_intrusion = is_intrusion(popup.element);
            let kinds: &[&[&str]] =
                if is_intrusion { &[REJECTING, CLOSING, ACCEPTING] } else { &[CLOSING, CANCELLING] };
            let layer = popup
                .element
                .lineage()
                .find(|holder| holder.is(States::FLOATING) && button_in((*holder).into(), kinds).is_some());
            match button_in(popup, kinds).or_else(|| button_in(layer?.into(), kinds)) {
                Some(button) => Move::click(button, Click::default()),
                None if let Some(cross) = cross_in(checker.resolver, popup)? => Move::click(cross, Click::default()),
                None if matches!(noun, Some(Noun::Menu | Noun::Dropdown | Noun::Tooltip)) => {
                    Move::with(popup.element, Action::Press(flow_syntax::Key::Escape.into()))
                }
                None => Err(Fault::new(FailureKind::Target, format!("{target} has no button that closes it"))
                    .help("name the button: `Click \"Done\"`")
                    .open()
                    .into()),
            }
        };
        self.act(Calm::Whole, None, close).await.map(drop).map_err(|fault| fault.at(target.span))
    }

    /// Answers the native dialog, or else the one dialog that the page has drawn.
    pub async fn answer(&mut self, accept: bool, text: Option<String>) -> Result<(), Fault> {
        let mut deadline = self.deadline();
        loop {
            if self.seat.observe().await?.dialog.is_some() {
                let text = text.or(self.seat.prompt_text.take());
                return self.send_now(Action::Answer(accept, text)).await.map(drop);
            }
            let answer = |checker: Checker| drawn_answer(checker.resolver, accept);
            match self.seat.decide(answer).await? {
                Ok(_) if text.is_none() && (self.seat.is_settled() || self.seat.platform != Platform::Web) => {
                    return self.act(Calm::Whole, None, answer).await.map(drop);
                }
                drawn if self.gives_up(&deadline) => {
                    return Err(drawn.err().unwrap_or_else(|| Fault::new(FailureKind::Target, "no prompt is open")));
                }
                _ => self.seat.await_change(&mut deadline, None).await?,
            }
        }
    }

    /// Gives a CAPTCHA's checkbox one click. Any further challenge is for a person.
    pub async fn click_captcha(&mut self) -> Result<(), Fault> {
        let tick = |checker: Checker| match captcha_checkbox(checker.resolver.screen) {
            Some(checkbox) if checkbox.is(States::CHECKED) => Ok(Move::nothing(checkbox)),
            Some(checkbox) => Move::click(checkbox, Click::default()),
            None => Err(Fault::new(FailureKind::Target, "could not find the checkbox of a CAPTCHA").into()),
        };
        self.act(Calm::Whole, None, tick).await?;
        let mut deadline = self.deadline();
        loop {
            let screen = self.seat.settled_screen(&mut deadline).await?;
            if captcha_checkbox(&screen).is_none_or(|checkbox| checkbox.is(States::CHECKED))
                && !screen.tree.iter().any(is_challenge)
            {
                return Ok(());
            }
            if self.gives_up(&deadline) || screen.tree.iter().any(is_challenge) {
                let fault = Fault::new(FailureKind::Target, "the CAPTCHA asks for more than a click");
                return Err(fault.help("give the site under test its vendor's test keys, which reCAPTCHA, hCaptcha and Turnstile all publish"));
            }
            self.seat.await_change(&mut deadline, None).await?;
        }
    }
}

/// The one X in a popup that has no name for it.
fn cross_in<'s>(resolver: Resolver<'s>, popup: Place<'s>) -> Result<Option<Element<'s>>, Doubt> {
    let tree = &resolver.screen.tree;
    let is_inside = |id| tree.get(id).is_some_and(|part| popup.contains(part));
    match (Resolver { among: Some(&is_inside), ..resolver })
        .one(&super::form::named("x", Some(Noun::Icon)), Want::Press)
    {
        Err(Miss::Needs(query)) => Err(query.into()),
        cross => Ok(cross.ok().and_then(|cross| tree.get(cross.element.id))),
    }
}

fn is_captcha_frame(frame: Element) -> bool {
    let names = &frame.names;
    frame.role == Role::Frame
        && ([&names.label, &names.tooltip, &names.link]
            .into_iter()
            .any(|name| CAPTCHAS.iter().any(|vendor| name.to_lowercase().contains(vendor)))
            || frame.lineage().take(4).any(|holder| is_called(holder, CAPTCHAS)))
}

fn is_challenge(frame: Element) -> bool {
    const TALLEST_CHECKBOX_WIDGET: f32 = 160.0;
    is_captcha_frame(frame) && frame.bounds.height > TALLEST_CHECKBOX_WIDGET
}

pub(super) fn captcha_checkbox(screen: &Screen) -> Option<Element<'_>> {
    let frames = screen.tree.iter().filter(|&frame| is_captcha_frame(frame) && !is_challenge(frame));
    frames.flat_map(Element::subtree).find(|part| part.role == Role::Checkbox)
}

fn drawn_answer(resolver: Resolver, accept: bool) -> Result<Move, Doubt> {
    let any_dialog = Description { noun: Some(Noun::Dialog), ..Description::default() }.into();
    let dialog = resolver
        .one(&any_dialog, Want::Container)
        .map_err(|_| Fault::new(FailureKind::Target, "no dialog is open").open())?;
    let button = if accept { button_in(dialog, &[CONFIRMING]) } else { button_in(dialog, &[CANCELLING, CLOSING]) };
    let unnamed = || {
        Fault::new(FailureKind::Target, "could not tell which of the dialog's buttons is meant")
            .help("name it: `Click \"Delete\" in the dialog`")
            .open()
    };
    Move::click(button.ok_or_else(unnamed)?, Click::default())
}

/// The overlay that a cover belongs to, or that lies on it, if that is an intrusion.
fn intrusion_at<'t>(cover: Element<'t>, target: Element<'t>) -> Option<Element<'t>> {
    let layer = cover
        .lineage()
        .take_while(|holder| !holder.contains(target))
        .filter(|holder| holder.is(States::FLOATING) || holder.role == Role::Dialog)
        .last()?;
    let on_backdrop = || {
        cover
            .tree()
            .iter()
            .find(|other| other.is(States::FLOATING) && !other.is(States::BEHIND) && !other.content().is_empty())
    };
    let overlay = if layer.content().is_empty() { on_backdrop()? } else { layer };
    is_intrusion(overlay).then_some(overlay)
}

fn is_intrusion(overlay: Element) -> bool {
    let says = |part: Element| {
        mentions(&part.names.label, INTRUSIONS)
            || mentions(&part.names.tooltip, INTRUSIONS)
            || is_called(part, INTRUSIONS)
    };
    overlay.subtree().take(6).any(says) || overlay.content().len() < 2000 && mentions(overlay.content(), INTRUSIONS)
}

/// A floating layer that speaks of what the target names, as a cookie banner speaks of cookies.
fn overlay_about<'t>(screen: &'t Screen, target: &Target) -> Option<Element<'t>> {
    let is_an_overlay = |reading: &&Description| {
        reading.relations.is_empty()
            && reading.noun.is_none_or(|noun| matches!(noun, Noun::Banner | Noun::Dialog | Noun::Alert | Noun::Text))
    };
    let words = target
        .readings
        .first()
        .filter(is_an_overlay)?
        .name
        .as_ref()
        .map(|name| stems(&name.plain()))
        .unwrap_or_default();
    let is_about = |layer: &Element| match &words[..] {
        [] => is_intrusion(*layer),
        words => words.iter().any(|word| mentions(layer.content(), &[word]) || is_called(*layer, &[word])),
    };
    screen
        .tree
        .iter()
        .filter(|layer| {
            layer.is(States::FIXED)
                && layer.is(States::FLOATING)
                && layer.role != Role::Header
                && layer.subtree().any(is_pressable)
        })
        .find(is_about)
}

/// The first button whose label begins with one of these, trying each kind in turn.
fn button_in<'t>(popup: Place<'t>, kinds: &[&[&str]]) -> Option<Element<'t>> {
    let is_labelled = |button: &Element, beginning: &str| {
        let wanted = stems(beginning);
        let is_cross = beginning == "x" && matches!(button.content(), "×" | "✕" | "✖" | "✗");
        let is_wordless = button.content().is_empty()
            && beginning == "close"
            && button.subtree().any(|part| {
                is_called(part, &["close"]) || mentions(&part.names.icon, &["close", "x", "xmark", "time"])
            });
        // "Close account" is no way to close a dialog.
        let fits = |label: &str| {
            let words = stems(label);
            words.starts_with(&wanted)
                && (words.len() == wanted.len()
                    || !["close", "cancel", "no", "x"].contains(&beginning)
                    || words[1..].iter().all(|word| {
                        [
                            "this",
                            "the",
                            "dialog",
                            "modal",
                            "popup",
                            "window",
                            "banner",
                            "chat",
                            "thank",
                            "notification",
                            "alert",
                        ]
                        .contains(&word.as_str())
                    }))
        };
        is_cross || is_wordless || [button.content(), &button.names.label, &button.names.tooltip].into_iter().any(fits)
    };
    let buttons: Vec<_> = popup
        .elements()
        .filter(|&part| {
            (is_pressable(part) || part.is(States::CLICKABLE) && part.content().len() < 40)
                && !crate::resolve::is_tickable(part)
        })
        .collect();
    let labelled = |beginning: &&str| {
        // A button of an entry closes that entry, not what lists it.
        let is_the_popups = |button: &Element| {
            record_of(*button).is_none_or(|record| {
                !popup.contains(record)
                    || record == popup.element
                    || buttons.iter().filter(|other| is_labelled(other, beginning)).count() <= 2
            })
        };
        buttons.iter().copied().find(|button| is_labelled(button, beginning) && is_the_popups(button))
    };
    kinds.iter().flat_map(|kind| kind.iter()).find_map(labelled)
}
