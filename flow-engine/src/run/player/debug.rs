//! Runs a step under a debugger, which may have it run again and again, and in other words.

use flow_syntax::Step;
use tokio::time::Instant;

use super::Player;
use crate::author::Debugging;
use crate::fault::{Fault, flow_fault};
use crate::run::INTERRUPTED;
use crate::run::script::Script;
use crate::step::{StepOutcome, Verdict};

impl Player<'_> {
    pub(super) async fn debug(
        &mut self,
        debugging: &Debugging,
        script: &Script,
        step: &Step,
    ) -> Result<StepOutcome, Fault> {
        let file = (script.file.path.as_path(), script.file.text.as_str(), !self.frame.callers.is_empty());
        let (mut failed, mut was_helped) = (None::<StepOutcome>, false);
        let mut outcome = loop {
            let fault = failed
                .as_ref()
                .and_then(|it| if let Verdict::Failed(fault) = &it.verdict { Some(fault) } else { None });
            let (began, halt) = (Instant::now(), debugging.halt(self.stage, file, step, fault));
            let resumed = self.engine.cancellation.run_until_cancelled(halt).await;
            self.limits.timeout = self.limits.timeout.map(|limit| limit + began.elapsed());
            let is_owed = self.limits.phase == crate::event::Phase::Teardown && failed.is_none();
            let (next, had_input) = resumed.unwrap_or_default();
            was_helped |= had_input;
            // What a model decides after a retry or a person's help is no record of how the flow runs.
            self.stage.setup.ladder.is_trial |= had_input || failed.is_some();
            let Some(next) = next.or_else(|| is_owed.then(|| step.clone())) else {
                break failed.ok_or_else(|| flow_fault(INTERRUPTED))?;
            };
            let outcome = self.limits.within(self.stage.run(&next)).await?;
            match outcome.verdict {
                Verdict::Failed(_) => failed = Some(outcome),
                _ => break outcome,
            }
        };
        if was_helped {
            outcome.log.insert(0, "a person used the app before this step".to_owned());
        }
        Ok(debugging.as_written(file.0, step, outcome))
    }
}
