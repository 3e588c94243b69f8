//! Compares the screen with its stored baseline.

use flow_syntax::{Mask, Platform, Target};

use super::turn::Turn;
use super::wait::{Deadline, QUIET_WINDOW};
use crate::baseline::Baseline;
use crate::baseline::text::Rows;
use crate::event::Artifact;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::pattern::Pattern;
use crate::screen::Activity;

pub(super) const HOW_TO_ACCEPT: &str = "if the screen is right, accept it by running with --update-baselines";

/// What a step compares with a baseline.
pub(super) struct Likeness<'a> {
    pub name: &'a str,
    pub of: Option<&'a Target>,
    pub masks: &'a [Mask],
    pub picture: bool,
    /// The percentage of pixels that may differ.
    pub tolerance: f64,
}

impl Turn<'_> {
    /// A terminal's whole screen is compared as text, unless the step asks for its picture.
    pub async fn match_baseline(&mut self, likeness: &Likeness<'_>, deadline: Deadline) -> Result<(), Fault> {
        if self.seat.platform != Platform::Terminal || likeness.of.is_some() || likeness.picture {
            return self.match_picture(likeness, deadline).await;
        }
        if likeness.tolerance > 0.0 {
            let fault = flow_fault("a terminal's text is compared exactly");
            return Err(fault.help("compare its pixels: `the screen looks like the screenshot …`"));
        }
        let masks = likeness.masks.iter().map(pattern).collect::<Result<Vec<_>, _>>()?;
        self.match_text(likeness.name, &masks, deadline).await
    }

    #[cfg(not(feature = "visual"))]
    async fn match_picture(&mut self, _: &Likeness<'_>, _: Deadline) -> Result<(), Fault> {
        Err(flow_fault("this build can't compare pictures").help("enable flow-engine's feature `visual`"))
    }

    async fn match_text(&mut self, name: &str, masks: &[Pattern], mut deadline: Deadline) -> Result<(), Fault> {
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
        masks: &[Pattern],
        deadline: &mut Deadline,
    ) -> Result<Rows, Fault> {
        let (mut rows, mut since) = (Rows::masked(&self.screen_text(), masks)?, self.seat.changed_at);
        loop {
            let is_quiet = self.seat.pulse.activity == Activity::Unknown && since.elapsed() >= QUIET_WINDOW;
            let at_rest = is_quiet || self.seat.is_settled();
            if at_rest && stored.is_none_or(|stored| *stored == rows) || self.gives_up(deadline) {
                return Ok(rows);
            }
            self.seat.await_change(deadline, None).await?;
            self.seat.observe().await?;
            let latest = Rows::masked(&self.screen_text(), masks)?;
            if latest != rows {
                (rows, since) = (latest, self.seat.changed_at);
            }
        }
    }
}

fn pattern(mask: &Mask) -> Result<Pattern, Fault> {
    let Mask::Pattern(pattern) = mask else {
        let fault = flow_fault("a terminal's baseline can only ignore a regex");
        return Err(fault.help(r"write it between slashes: ignoring /\d+ ms/"));
    };
    Pattern::new(&pattern.plain())
}
