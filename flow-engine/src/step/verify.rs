//! Waits for a check to hold on a screen that a verdict can rest on.

use std::time::Duration;

use flow_syntax::{Check, Claim, Command, Description, Direction, Distance, Patience, Platform, Source, Target};

use super::baseline::Likeness;
use super::capture::Focus;
use super::turn::Turn;
use super::wait::Deadline;
use crate::action::{Action, Done};
use crate::check::{Checker, Doubt, Interest, is_absence, sees_a_spinner};
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Resolver, Usage, Want};
use crate::screen::{NodeId, States};

/// Files, cookies and the clipboard change without a change to the screen.
const OFF_SCREEN_POLL: Duration = Duration::from_millis(40);
/// The rounds of an `until` loop that names no limit and has no end of its own, as scrolling has.
const MOST_ROUNDS: u32 = 30;

/// How a check stands on one screen.
enum Standing {
    /// No wait can change it.
    Final(Result<(), Fault>),
    /// It is so for now.
    ForNow(Result<(), Fault>),
}

impl Turn<'_> {
    pub async fn verify(&mut self, check: &Check) -> Result<(), Fault> {
        self.outcome.focus = subject_of(check).map_or(Focus::Screen, |subject| Focus::Words(subject.into()));
        if let Claim::Baseline { name, of, masks, picture, tolerance } = &check.claim
            && !check.negated
        {
            let (name, tolerance) = (&name.plain(), tolerance.unwrap_or_default());
            let likeness = Likeness { name, of: of.as_ref(), masks, picture: *picture, tolerance };
            return self.match_baseline(&likeness, self.deadline_of(check)).await;
        }
        if let Some((checks, length)) = super::watch::lasting(check) {
            self.watch(checks, length).await.map_err(|fault| self.with_terminal(fault))?;
            for check in checks {
                self.scroll_through_list(check).await?;
            }
            return Ok(());
        }
        self.await_check(check).await.map_err(|fault| self.with_terminal(fault))?;
        self.scroll_through_list(check).await?;
        if let Some(subject) = subject_of(check) {
            self.remember(&subject);
            if matches!(check.claim, Claim::Count(..)) {
                self.seat.recent.usage = Usage::Counted;
            }
        }
        Ok(())
    }

    fn deadline_of(&self, check: &Check) -> Deadline {
        let after = if is_absence(check) { Deadline::for_going } else { Deadline::after };
        match check.patience {
            Patience::Step => after(self.setup.timeouts.step),
            Patience::Wait => after(self.setup.timeouts.wait),
            Patience::Within(limit) => Deadline::exact(limit),
        }
    }

    async fn await_check(&mut self, check: &Check) -> Result<(), Fault> {
        let mut deadline = self.deadline_of(check);
        let poll = is_off_screen(check).then_some(OFF_SCREEN_POLL);
        let is_wait = check.patience != Patience::Step;
        loop {
            self.seat.screen_of_interest(Interest::while_waiting(check), &mut deadline).await?;
            let settled = self.seat.is_settled();
            // A wait in a terminal is for output, whatever else is still coming.
            let is_prompt = self.seat.platform == Platform::Terminal && is_wait && !is_absence(check);
            let is_due = settled || is_prompt || self.gives_up(&deadline);
            let standing = self.seat.decide(|checker| stand(checker, check, is_due)).await??;
            if !matches!(standing, Some(Standing::Final(_))) {
                self.refuse_under_dialog()?;
            }
            match standing {
                Some(Standing::Final(verdict)) => return verdict,
                Some(Standing::ForNow(Ok(()))) if is_absence(check) && self.seat.screen.unwatched => {
                    let message = "this browser can't tell what the page still awaits, so an absence can't be proved";
                    return Err(Fault::new(FailureKind::Driver, message)
                        .help("give it a time, as in: Verify \"Error\" does not appear within 3 seconds"));
                }
                Some(Standing::ForNow(Ok(()))) if settled || !is_absence(check) => return Ok(()),
                Some(Standing::ForNow(Ok(()))) => {
                    let fault = Fault::new(
                        FailureKind::Check,
                        format!("the screen did not settle in {:?}, so an absence can't be proved", deadline.length),
                    );
                    return Err(fault.note(self.seat.unrest()));
                }
                Some(Standing::ForNow(Err(fault))) => {
                    let is_hopeless =
                        fault.kind == FailureKind::Flow || fault.kind == FailureKind::NeedsModel && !is_wait;
                    if is_hopeless || self.gives_up(&deadline) {
                        return Err(if settled || is_prompt { fault } else { fault.note(self.seat.unrest()) });
                    }
                }
                None => {}
            }
            self.seat.await_change(&mut deadline, poll).await?;
        }
    }

    /// A list may hold only the rows that are in view, so an absence from it is proved a screenful at a time.
    async fn scroll_through_list(&mut self, check: &Check) -> Result<(), Fault> {
        let Ok(Some(pane)) = self.seat.decide(|checker| Ok(scrolling_list(checker.resolver, check))).await? else {
            return Ok(());
        };
        self.send_now(Action::Scroll(Some(pane), Direction::Up, Distance::End)).await?;
        let deadline = Deadline::after(self.setup.timeouts.wait);
        while !deadline.has_passed() {
            self.seat.settled_screen(&mut self.deadline()).await?;
            self.seat.decide(|checker| checker.judge(check)).await??;
            if self.send_now(Action::Scroll(Some(pane), Direction::Down, Distance::Screens(0.9))).await?
                == Done::Unmoved
            {
                return self.send_now(Action::Scroll(Some(pane), Direction::Up, Distance::End)).await.map(drop);
            }
        }
        Err(Fault::new(
            FailureKind::Check,
            format!("the list did not end in {:?}, so an absence can't be proved", deadline.length),
        ))
    }

    /// Does a command again and again until a check holds.
    pub async fn repeat(&mut self, command: &Command, check: &Check, limit: Option<u32>) -> Result<(), Fault> {
        let deadline = Deadline::after(self.setup.timeouts.wait);
        let scrolls = matches!(command, Command::Scroll(..));
        let mut rounds = limit.unwrap_or(if scrolls { u32::MAX } else { MOST_ROUNDS });
        let mut at_the_end = false;
        loop {
            if scrolls && self.seat.is_phone() && !at_the_end {
                self.seat.observe().await?;
            } else {
                self.seat.settled_screen(&mut self.deadline()).await?;
            }
            let Err(fault) = self.seat.decide(|checker| checker.judge(check)).await? else { break };
            let is_unknowable = fault.kind == FailureKind::NeedsModel;
            if is_unknowable || rounds == 0 || at_the_end || deadline.has_passed() && (scrolls || limit.is_none()) {
                return Err(if at_the_end { fault.note("there is no further to scroll") } else { fault });
            }
            rounds -= 1;
            match command {
                Command::Scroll(pane, direction, distance) => {
                    at_the_end = self.scroll(pane.as_ref(), *direction, *distance).await? == Done::Unmoved
                }
                _ => self.command(command).await?,
            }
        }
        let Some(subject) = subject_of(check).filter(|_| !check.negated) else { return Ok(()) };
        self.remember(&subject);
        let first = |checker: Checker| Ok(checker.resolver.sighting(&subject));
        if scrolls
            && !self.seat.is_phone()
            && let Ok(Some(node)) = self.seat.decide(first).await?
        {
            self.send_now(Action::Reveal(node)).await?;
        }
        Ok(())
    }

    /// The value of a source, once it is there and the screen has settled.
    pub async fn read(&mut self, source: &Source) -> Result<String, Fault> {
        let in_terminal = self.seat.platform == Platform::Terminal;
        let mut deadline = self.deadline();
        loop {
            self.seat.settled_screen(&mut deadline).await?;
            match self.seat.decide(|checker| checker.read(source)).await? {
                Err(fault) if fault.kind != FailureKind::Flow && !self.gives_up(&deadline) => {
                    self.seat.await_change(&mut deadline, in_terminal.then_some(OFF_SCREEN_POLL)).await?
                }
                value => return value.map_err(|fault| self.with_terminal(fault)),
            }
        }
    }

    pub fn with_terminal(&self, fault: Fault) -> Fault {
        let Some(terminal) = &self.seat.screen.terminal else { return fault };
        let fault = terminal.exit.iter().fold(fault, |fault, exit| fault.note(format!("the program {exit}")));
        fault.note(format!("the screen:\n{}", terminal.text))
    }
}

/// `None` where it is too soon to judge.
fn stand(checker: Checker, check: &Check, is_due: bool) -> Result<Option<Standing>, Doubt> {
    if let Some(verdict) =
        checker.judge_native_dialog(check).filter(|verdict| verdict.is_ok() || !checker.resolver.screen.url.is_empty())
    {
        return Ok(Some(Standing::Final(verdict)));
    }
    if checker.has_just_appeared(check) || sees_a_spinner(check) && checker.judge(check).is_ok() {
        return Ok(Some(Standing::Final(Ok(()))));
    }
    let is_final = checker.is_past_mending(check);
    if !is_due && !is_final {
        return Ok(None);
    }
    let verdict = match checker.judge(check) {
        Err(Doubt::Needs(query)) => return Err(query.into()),
        Err(Doubt::Fails(fault)) => Err(fault),
        Ok(()) => Ok(()),
    };
    Ok(Some(if is_final { Standing::Final(verdict) } else { Standing::ForNow(verdict) }))
}

fn is_off_screen(check: &Check) -> bool {
    use Source::{Clipboard, Cookie, File};
    matches!(
        check.claim,
        Claim::File(_)
            | Claim::Cookie(_)
            | Claim::Download(_)
            | Claim::Tabs(_)
            | Claim::TabOpened
            | Claim::TabClosed
            | Claim::Compares(File(_) | Cookie(_) | Clipboard, ..)
    )
}

/// What `it` stands for after this check.
fn subject_of(check: &Check) -> Option<Target> {
    match &check.claim {
        Claim::Shows { text, place, .. } => {
            Some(Description { name: Some(text.clone()), relations: place.clone(), ..Description::default() }.into())
        }
        Claim::Exists(target)
        | Claim::Is(target, _)
        | Claim::Styled(target, _)
        | Claim::Count(target, _)
        | Claim::Compares(Source::Element(target), ..) => Some(target.clone()),
        _ => None,
    }
}

/// The pane that scrolls the list which a check says that something is absent from.
fn scrolling_list(resolver: Resolver, check: &Check) -> Option<NodeId> {
    let list = match &check.claim {
        Claim::Shows { place, .. } => &place.iter().find(|relation| Resolver::names_a_list(relation))?.anchor,
        Claim::Compares(Source::Element(target), ..)
            if matches!(target.readings.first()?.noun, Some(flow_syntax::Noun::List | flow_syntax::Noun::Table)) =>
        {
            target
        }
        _ => return None,
    };
    let list = resolver.one(list, Want::Container).ok().filter(|_| check.negated)?.element;
    let mut panes = list.subtree().take(8).chain(list.lineage().take(3)).filter(|pane| pane.parent().is_some());
    panes.find(|pane| pane.is(States::SCROLLABLE) && !pane.is(States::NATIVE)).map(|pane| pane.id)
}
