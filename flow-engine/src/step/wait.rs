//! Waits on a session's changes. Every wait has a deadline.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::seat::Seat;
use crate::check::Interest;
use crate::fault::Fault;
use crate::screen::{Activity, Role, Screen, States};

/// Where a driver can't know what is under way, a screen that stays the same this long has settled.
pub(super) const QUIET_WINDOW: Duration = Duration::from_millis(300);
/// Input waits this long at most for the last action's effects.
const INPUT_PATIENCE: Duration = Duration::from_secs(2);

/// A limit on a wait. The time that a page takes to load doesn't count against it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline {
    at: Instant,
    pub length: Duration,
    skipping: Skipping,
    /// How much of the app's time has been skipped during the wait.
    skipped: Duration,
}

/// What a wait makes of the time that an app's timers can be spared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Skipping {
    /// The length is part of what is checked.
    Never,
    /// It is skipped, and a server still has the whole length.
    Free,
    /// It is skipped, and counts as waited.
    Counted,
    /// The same, and on a settled screen too, where a longer timer may be about to hide a message.
    Eager,
}

impl Deadline {
    pub fn after(length: Duration) -> Self {
        Self { at: Instant::now() + length, length, skipping: Skipping::Free, skipped: Duration::ZERO }
    }

    /// A limit in real time, for a step that is about time.
    pub fn exact(length: Duration) -> Self {
        Self { skipping: Skipping::Never, ..Self::after(length) }
    }

    /// A limit on a wait for something to go away.
    pub fn for_going(length: Duration) -> Self {
        Self { skipping: Skipping::Eager, ..Self::after(length) }
    }

    pub fn for_input() -> Self {
        Self { skipping: Skipping::Counted, ..Self::after(INPUT_PATIENCE) }
    }

    pub fn has_passed(&self) -> bool {
        Instant::now() >= self.at
    }

    fn skippable(&self) -> Duration {
        match self.skipping {
            Skipping::Never => Duration::ZERO,
            Skipping::Free => self.length.saturating_sub(self.skipped),
            Skipping::Counted | Skipping::Eager => self.at.saturating_duration_since(Instant::now()),
        }
    }

    fn note_skipped(&mut self, time: Duration) {
        self.skipped += time;
        if self.skipping != Skipping::Free {
            self.at = self.at.checked_sub(time).unwrap_or_else(Instant::now);
        }
    }
}

/// What must be over before input is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Calm {
    /// All that the last action set off.
    Whole,
    /// All but its timers, as when filling one field after another.
    ButTimers,
}

impl Seat {
    pub fn is_loading(&self) -> bool {
        matches!(self.pulse.activity, Activity::Loading(_)) && self.acted_at.elapsed() < self.load_limit
    }

    /// Whether the latest screen is one that a verdict can rest on.
    pub fn is_settled(&self) -> bool {
        let spins =
            || self.screen.tree.iter().any(|element| element.role == Role::Progress && element.is(States::BUSY));
        match self.pulse.activity {
            Activity::Settled => true,
            Activity::Unknown => self.changed_at.elapsed() >= QUIET_WINDOW && !spins(),
            _ => false,
        }
    }

    /// What keeps the screen from settling.
    pub fn unrest(&self) -> String {
        match &self.pulse.activity {
            Activity::Loading(url) => format!("{url} was still loading"),
            Activity::Pending(what) => format!("it was still waiting for {what}"),
            Activity::Timers => "its timers kept firing".into(),
            _ => "it kept changing, or showed a spinner".into(),
        }
    }

    /// Returns on the next change, at the end of a quiet window, after `poll`, or at the deadline.
    pub async fn await_change(&mut self, deadline: &mut Deadline, poll: Option<Duration>) -> Result<(), Fault> {
        let is_idle = self.pulse.activity == Activity::Timers
            || self.pulse.activity == Activity::Settled && deadline.skipping == Skipping::Eager;
        if is_idle && !deadline.skippable().is_zero() {
            let skipped = self.hurry(deadline.skippable()).await?;
            if !skipped.is_zero() {
                deadline.note_skipped(skipped);
                return Ok(());
            }
        }
        let was_loading = self.is_loading();
        let now = Instant::now();
        let quiet_at =
            Some(self.changed_at + QUIET_WINDOW).filter(|&at| self.pulse.activity == Activity::Unknown && at > now);
        let limit = if was_loading { self.acted_at + self.load_limit } else { deadline.at };
        let wake_at = quiet_at.into_iter().chain(poll.map(|period| now + period)).fold(limit, Instant::min);
        if let Ok(pulse) = timeout_at(wake_at, self.session.changed(self.pulse.revision)).await {
            self.feel(pulse?);
        }
        if was_loading {
            deadline.at = Instant::now() + deadline.length;
        }
        Ok(())
    }

    /// The screen to send input to: the first calm one, or else the one at the end of `patience`.
    pub async fn calm_screen(&mut self, calm: Calm, patience: &mut Deadline) -> Result<Screen, Fault> {
        loop {
            while !self.is_calm(calm, patience) {
                self.await_change(patience, None).await?;
            }
            let screen = self.observe().await?;
            if self.is_calm(calm, patience) || screen.dialog.is_some() {
                return Ok(screen);
            }
        }
    }

    fn is_calm(&self, calm: Calm, patience: &Deadline) -> bool {
        match self.pulse.activity {
            _ if self.hurried => true,
            Activity::Settled | Activity::Unknown => true,
            Activity::Timers if calm == Calm::ButTimers => true,
            _ => self.platform != flow_syntax::Platform::Web || patience.has_passed() && !self.is_loading(),
        }
    }

    /// The first settled screen, or else the one at the deadline.
    pub async fn settled_screen(&mut self, deadline: &mut Deadline) -> Result<Screen, Fault> {
        loop {
            let screen = self.screen_of_interest(Interest::Outcome, deadline).await?;
            if self.is_settled() || deadline.has_passed() && !self.is_loading() || screen.dialog.is_some() {
                return Ok(screen);
            }
            self.await_change(deadline, None).await?;
        }
    }

    /// Collecting the tree of a page that is still loading would only slow it down.
    pub async fn loaded_screen(&mut self, deadline: &mut Deadline) -> Result<Screen, Fault> {
        self.screen_of_interest(Interest::Everything, deadline).await
    }

    /// The next screen that matters to the caller or to a later step, or else the one at the deadline.
    pub async fn screen_of_interest(&mut self, interest: Interest, deadline: &mut Deadline) -> Result<Screen, Fault> {
        if self.pulse.revision <= self.screen.pulse.revision
            && self.pulse.activity != self.screen.pulse.activity
            && self.pulse.activity != Activity::Unknown
        {
            self.await_change(deadline, None).await?;
        }
        while self.is_loading() || self.is_passing(interest.max(self.hindsight)) && !deadline.has_passed() {
            self.await_change(deadline, None).await?;
        }
        self.observe().await
    }

    /// Whether the page is known to be on its way to another state, and nobody cares how it gets there.
    fn is_passing(&self, interest: Interest) -> bool {
        let is_same_page =
            self.memory.before.as_ref().is_some_and(|before| before.pulse.document == self.pulse.document);
        self.platform == flow_syntax::Platform::Web
            && matches!(self.pulse.activity, Activity::Timers | Activity::Pending(_))
            && (interest == Interest::Outcome || interest == Interest::SamePage && !is_same_page)
    }
}
