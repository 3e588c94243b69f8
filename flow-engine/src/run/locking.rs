//! Reads a flow's lock before an attempt, and writes it once the flow has passed.

use std::sync::Arc;

use super::script::Script;
use super::source::{FlowSource, flow_fault};
use crate::engine::Engine;
use crate::fault::Fault;
use crate::lock::Lock;
use crate::step::{Ladder, Mode, StageSetup};

impl FlowSource {
    /// A text has no lock, unless it stands for a file on an author's errand.
    pub(super) fn set_ladder(&self, setup: &mut StageSetup) {
        let ladder = &mut setup.ladder;
        ladder.flow =
            Some(self.path.clone()).filter(|path| self.text.is_none() || self.errand.is_some() && path.is_file());
        if let Some(errand) = &self.errand {
            (ladder.mode, ladder.authoring) = (errand.mode, errand.authoring.clone());
            (ladder.is_trial, ladder.locked) = (true, false);
            setup.environment.extend(errand.environment.iter().cloned());
        }
    }
}

impl Ladder {
    pub(super) fn open_lock(&mut self) -> Result<(), Fault> {
        let flow = self.flow.as_deref().filter(|_| self.mode != Mode::Ai);
        self.lock = flow.map(Lock::beside).transpose()?.unwrap_or_default();
        Ok(())
    }
}

impl Engine {
    pub(super) async fn keep_lock(&self, setup: &StageSetup, scripts: &[Arc<Script>]) -> Result<(), Fault> {
        let ladder = &setup.ladder;
        let settled = || {
            let steps = scripts.iter().flat_map(|script| script.all_steps());
            ladder.lock.settled(&steps.map(|(_, step)| step.text.as_str()).collect::<Vec<_>>(), &setup.secrets)
        };
        match settled()?.filter(|_| !ladder.is_trial) {
            Some(entries) if ladder.locked => Err(ladder.lock.refusal(&entries)),
            Some(_) if ladder.mode == Mode::Hybrid => {
                // Variants of one flow share its lock, and may be in several processes.
                let turn = self.settings().state_folder().lock("flow locks").await;
                let _turn = turn.map_err(|error| flow_fault(format!("the lock can't be written: {error}")))?;
                settled()?.map_or(Ok(()), |entries| ladder.lock.write(entries))
            }
            _ => Ok(()),
        }
    }
}
