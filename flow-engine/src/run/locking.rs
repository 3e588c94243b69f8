//! Reads the locks of a flow and its sub-flows, and writes them once the flow has passed.

use std::sync::Arc;

use super::script::{Item, Script};
use super::source::FlowSource;
use crate::engine::Engine;
use crate::fault::{Fault, flow_fault};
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
        self.sub_flow_locks.clear();
        Ok(())
    }

    /// Reads the lock of a sub-flow for one use of it, and gives its number. A hook has none of its own.
    pub(super) fn open_lock_of(&mut self, script: &Script) -> Result<Option<usize>, Fault> {
        if !script.headers.reusable || self.mode == Mode::Ai {
            return Ok(None);
        }
        self.sub_flow_locks.push((Lock::beside(&script.file.path)?, steps_locked_with(script)));
        Ok(Some(self.sub_flow_locks.len() - 1))
    }

    /// Turns to a sub-flow's lock, or back from it.
    pub(super) fn swap_lock(&mut self, number: usize) {
        std::mem::swap(&mut self.lock, &mut self.sub_flow_locks[number].0);
    }
}

/// A script's own steps, and those of its hooks.
fn steps_locked_with(script: &Script) -> Vec<String> {
    let steps = script.items().flat_map(|item| match item {
        Item::Step(step) => vec![step.text.clone()],
        Item::Call(call) if call.script.headers.reusable => Vec::new(),
        Item::Call(call) => steps_locked_with(&call.script),
    });
    steps.collect()
}

impl Engine {
    pub(super) async fn keep_locks(&self, setup: &StageSetup, scripts: &[Arc<Script>]) -> Result<(), Fault> {
        let steps: Vec<_> = scripts.iter().flat_map(|script| steps_locked_with(script)).collect();
        self.keep_lock(&setup.ladder.lock, &steps, setup).await?;
        for (lock, steps) in &setup.ladder.sub_flow_locks {
            self.keep_lock(lock, steps, setup).await?;
        }
        Ok(())
    }

    async fn keep_lock(&self, lock: &Lock, steps: &[String], setup: &StageSetup) -> Result<(), Fault> {
        let ladder = &setup.ladder;
        let settled = || lock.settled(steps, &setup.secrets);
        match settled()?.filter(|_| !ladder.is_trial) {
            Some(entries) if ladder.locked => Err(lock.refusal(&entries)),
            Some(_) if ladder.mode == Mode::Hybrid => {
                // Variants of one flow share its lock, as do the users of a sub-flow, and may be in several processes.
                let turn = self.settings().state_folder().lock("flow locks").await;
                let _turn = turn.map_err(|error| flow_fault(format!("the lock can't be written: {error}")))?;
                settled()?.map_or(Ok(()), |entries| lock.write(entries))
            }
            _ => Ok(()),
        }
    }
}
