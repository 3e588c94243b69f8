//! Looks at the current session for an author, and sends it no input.

use super::Stage;
use super::wait::Deadline;
use crate::fault::{FailureKind, Fault};
use crate::inspect::Inspection;

impl Stage {
    /// What the current screen offers, once it has settled.
    pub(crate) async fn inspect(&mut self) -> Result<Inspection, Fault> {
        let name = self.seat_name();
        let seat = self.seats.get_mut(&name).ok_or_else(|| Fault::new(FailureKind::Flow, "nothing is open yet"))?;
        seat.settled_screen(&mut Deadline::for_input()).await?;
        let secrets = &self.setup.secrets;
        seat.decide(|checker| Ok(Inspection::of(&checker.resolver, secrets))).await?
    }
}
