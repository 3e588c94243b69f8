//! Audits the page that a flow ended on. It sends no input, and an audit that goes wrong fails no flow.

use flow_syntax::Platform;

use super::Stage;
use super::wait::Deadline;
use crate::performance::{Audit, audit_in, measure};

impl Stage {
    /// `None` unless audits were asked for and the flow opened a page. Lighthouse is slow, so a failed flow gets no scores.
    pub(crate) async fn audit(&mut self, passed: bool) -> Option<Audit> {
        let lighthouse = self.setup.auditor.clone()?;
        let current = self.seat_name();
        let browsers = self.seats.iter_mut().filter(|(name, _)| name.0 == Platform::Web);
        let (_, seat) = browsers.max_by_key(|(name, _)| **name == current)?;
        let limit = self.setup.timeouts.step;
        let measured = tokio::time::timeout(2 * limit, async {
            seat.settled_screen(&mut Deadline::after(limit)).await?;
            audit_in(&seat.query(measure()).await?)
        });
        let mut audit = match measured.await {
            Ok(Ok(audit)) => audit.with_notes(),
            Ok(Err(fault)) => {
                Audit { notes: vec![format!("the page could not be measured: {fault}")], ..Audit::default() }
            }
            Err(_) => {
                Audit { notes: vec!["the page could not be measured: it did not respond".into()], ..Audit::default() }
            }
        };
        let secrets = &self.setup.secrets;
        if secrets.mask(&audit.url) != audit.url {
            audit.notes.push("Lighthouse was not run, as the address holds a secret".into());
        } else if passed && !audit.url.is_empty() {
            match lighthouse.scores(&audit.url).await {
                Ok(scores) => audit.lighthouse = Some(scores),
                Err(why) => audit.notes.push(why),
            }
        }
        audit.notes.iter_mut().chain([&mut audit.url]).for_each(|text| *text = secrets.mask(text));
        Some(audit)
    }
}
