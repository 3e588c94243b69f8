//! Lends the current session to a person, while the engine goes on remembering what it shows.

use std::time::Duration;

use flow_syntax::Platform;
use tokio::time::timeout;

use super::Stage;
use super::seat::Seat;
use super::wait::Deadline;
use crate::action::{Action, Done};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::inspect::Inspection;
use crate::live::{Live, Pointer};
use crate::query::{Query, Reply};
use crate::screen::Screen;

impl Stage {
    /// The platform of the session that the next step would use.
    pub(crate) fn current_platform(&self) -> Platform {
        self.seat_name().0
    }

    pub(crate) fn live(&mut self) -> Result<&mut dyn Live, Fault> {
        let live = self.open_seat()?.session.live();
        live.ok_or_else(|| Fault::new(FailureKind::Driver, "this driver has no live view"))
    }

    /// What the current screen offers, once it has settled.
    pub(crate) async fn inspect(&mut self) -> Result<Inspection, Fault> {
        let secrets = self.setup.secrets.clone();
        let seat = self.open_seat()?;
        seat.settled_screen(&mut Deadline::for_input()).await?;
        seat.decide(|checker| Ok(Inspection::of(&checker.resolver, &secrets))).await?
    }

    pub(crate) async fn observe(&mut self) -> Result<Screen, Fault> {
        self.open_seat()?.observe().await
    }

    /// The screen once the last input's effects are over, or at the end of `patience`.
    pub(crate) async fn observe_settled(&mut self, patience: Duration) -> Result<Screen, Fault> {
        self.open_seat()?.settled_screen(&mut Deadline::after(patience)).await
    }

    /// Returns once the session has changed since it was last observed. Without a sound one, it never does.
    pub(crate) async fn session_changed(&mut self) {
        if let Ok(seat) = self.open_seat()
            && seat.session.changed(seat.screen.pulse.revision).await.is_ok()
        {
            return;
        }
        std::future::pending().await
    }

    pub(crate) async fn perform_live(&mut self, action: Action) -> Result<Done, Fault> {
        Ok(self.open_seat()?.perform(action).await?)
    }

    pub(crate) async fn point_live(&mut self, pointer: Pointer) -> Result<(), Fault> {
        let limit = self.setup.timeouts.wait;
        if let Pointer::Up(_) = pointer {
            self.open_seat()?.begin_action(true);
        }
        let sent = timeout(limit, self.live()?.point(pointer)).await;
        Ok(sent.map_err(|_| Fault::new(FailureKind::Driver, format!("the app did not respond for {limit:?}")))??)
    }

    pub(crate) async fn query(&mut self, query: Query) -> Result<Reply, Fault> {
        self.open_seat()?.query(query).await
    }

    fn open_seat(&mut self) -> Result<&mut Seat, Fault> {
        let name = self.seat_name();
        self.seats.get_mut(&name).ok_or_else(|| flow_fault("nothing is open yet"))
    }
}
