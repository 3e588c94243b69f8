//! Compares the screen with its stored baseline.

use flow_syntax::{Mask, Platform, Target, Text};
use regress::Regex;

use super::Artifact;
use super::turn::Turn;
use super::wait::{Deadline, QUIET_WINDOW};
use crate::baseline::Baseline;
use crate::baseline::text::Rows;
use crate::check::regex;
use crate::fault::{FailureKind, Fault};
use crate::screen::Activity;

const HOW_TO_ACCEPT: &str = "if the screen is right, accept it by running with --update-baselines";

impl Turn<'_> {
    pub async fn match_baseline(
        &mut self,
        name: &Text,
        of: Option<&Target>,
        masks: &[Mask],
        deadline: Deadline,
    ) -> Result<(), Fault> {
        if self.seat.platform != Platform::Terminal || of.is_some() {
            return Err(Fault::new(FailureKind::Flow, "only the whole screen of a terminal can have a baseline"));
        }
        let masks = masks.iter().map(pattern).collect::<Result<Vec<_>, _>>()?;
        self.match_text(&name.plain(), &masks, deadline).await
    }

    async fn match_text(&mut self, name: &str, masks: &[Regex], mut deadline: Deadline) -> Result<(), Fault> {
        let screen = self.seat.observe().await?;
        let baseline = Baseline::new(&self.setup.file, name, self.seat.platform, screen.viewport, "txt");
        let stored = baseline.load(Rows::read)?;
        let rows = self.steady_rows(stored.as_ref(), masks, &mut deadline).await?;
        if stored.as_ref() == Some(&rows) {
            baseline.withdraw_candidate();
            return Ok(());
        }
        if self.setup.update_baselines {
            baseline.accept(rows.to_file().as_bytes())?;
            self.outcome.artifacts.push(Artifact { path: baseline.path, intent: "the new baseline".into() });
            return Ok(());
        }
        baseline.propose(rows.to_file().as_bytes())?;
        let path = baseline.path.display();
        let fault = match stored {
            Some(stored) => Fault::new(FailureKind::Check, format!("the screen differs from the baseline {name:?}"))
                .note(format!("- is {path}, and + is the screen:\n{}", stored.diff(&rows))),
            None => self.with_terminal(Fault::new(FailureKind::Check, format!("there is no baseline {path}"))),
        };
        let fault = fault.note(format!("the screen is saved as {}", baseline.candidate.display()));
        self.outcome.artifacts.push(Artifact { path: baseline.candidate, intent: "a candidate baseline".into() });
        Err(fault.help(HOW_TO_ACCEPT))
    }

    /// The masked rows once they are at rest and as stored, or else at the deadline. What changes only under a mask,
    /// such as a timer, doesn't keep them from resting.
    async fn steady_rows(
        &mut self,
        stored: Option<&Rows>,
        masks: &[Regex],
        deadline: &mut Deadline,
    ) -> Result<Rows, Fault> {
        let (mut rows, mut since) = (Rows::masked(&self.screen_text(), masks), self.seat.changed_at);
        loop {
            let is_quiet = self.seat.pulse.activity == Activity::Unknown && since.elapsed() >= QUIET_WINDOW;
            let at_rest = is_quiet || self.seat.is_settled();
            if at_rest && stored.is_none_or(|stored| *stored == rows) || self.gives_up(deadline) {
                return Ok(rows);
            }
            self.seat.await_change(deadline, None).await?;
            self.seat.observe().await?;
            let latest = Rows::masked(&self.screen_text(), masks);
            if latest != rows {
                (rows, since) = (latest, self.seat.changed_at);
            }
        }
    }
}

fn pattern(mask: &Mask) -> Result<Regex, Fault> {
    let Mask::Pattern(pattern) = mask else {
        let fault = Fault::new(FailureKind::Flow, "a terminal's baseline can only ignore a regex");
        return Err(fault.help(r"write it between slashes: ignoring /\d+ ms/"));
    };
    regex(&pattern.plain())
}
