//! What one clause has to work with.

use flow_syntax::{Clause, Platform};

use super::seat::Seat;
use super::wait::{Calm, Deadline};
use super::{StageSetup, StepOutcome};
use crate::action::{Action, ActionError, Done};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};

/// One clause's turn at a session.
pub(super) struct Turn<'a> {
    pub setup: &'a mut StageSetup,
    pub seat: &'a mut Seat,
    pub outcome: &'a mut StepOutcome,
    /// The clause in canonical words.
    pub words: String,
    /// The step is optional or a condition, so it is decided as soon as the screen has settled.
    pub hasty: bool,
}

impl Turn<'_> {
    pub async fn play(&mut self, clause: &Clause) -> Result<(), Fault> {
        match clause {
            Clause::Do(command) => self.command(command).await,
            Clause::Check(check) => self.verify(check).await,
            Clause::Until { command, check, limit } => self.repeat(command, check, *limit).await,
        }
    }

    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.setup.timeouts.step)
    }

    /// Whether waiting any longer is pointless.
    pub fn gives_up(&self, deadline: &Deadline) -> bool {
        let has_exited = self.seat.screen.terminal.as_ref().is_some_and(|terminal| terminal.exit.is_some());
        has_exited || self.hasty && self.seat.is_settled() || deadline.has_passed() && !self.seat.is_loading()
    }

    /// Sends input that has no target, once the last action's effects are over.
    pub async fn send(&mut self, action: Action, calm: Calm) -> Result<Done, Fault> {
        if !self.seat.is_phone() {
            self.seat.calm_screen(calm, &mut Deadline::for_input()).await?;
            self.refuse_under_dialog()?;
            return self.send_now(action).await;
        }
        // A look at a phone costs a request, so only a swipe, which can't tell that it came too soon, pays for one.
        if matches!(action, Action::Swipe(None, _)) {
            self.seat.settled_screen(&mut Deadline::for_input()).await?;
        }
        self.seat.screen = Default::default();
        let mut deadline = self.deadline();
        loop {
            match self.seat.perform(action.clone()).await {
                Err(ActionError::NotSent(_)) if !self.gives_up(&deadline) => {
                    self.seat.await_change(&mut deadline, None).await?
                }
                done => return Ok(done?),
            }
        }
    }

    pub async fn send_now(&mut self, action: Action) -> Result<Done, Fault> {
        Ok(self.seat.perform(action).await?)
    }

    /// A browser's own dialog stops the page until it is answered.
    pub fn refuse_under_dialog(&self) -> Result<(), Fault> {
        match &self.seat.screen.dialog {
            Some(dialog) if self.seat.platform == Platform::Web => {
                let fault = Fault::new(
                    FailureKind::Target,
                    format!("a dialog is waiting for an answer: {}", excerpt(&dialog.message)),
                );
                Err(fault.help("answer it first: `Accept the dialog` or `Dismiss the dialog`"))
            }
            _ => Ok(()),
        }
    }
}
