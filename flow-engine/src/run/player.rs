//! Plays a flow's steps on a stage, once, and tells the reporters of each.

use std::time::Instant;

use flow_syntax::Step;

use super::needs::may_type;
use super::script::Script;
use super::source::{SourceFile, flow_fault};
use crate::engine::Engine;
use crate::event::{Attempt, Event, Failure, Status, StepResult};
use crate::fault::{FailureKind, Fault};
use crate::panic::contain;
use crate::step::{Stage, StepOutcome, Verdict};

pub(crate) struct Player<'a> {
    engine: &'a Engine,
    flow: usize,
    stage: &'a mut Stage,
    began: Instant,
    steps: Vec<StepResult>,
}

impl<'a> Player<'a> {
    pub fn new(engine: &'a Engine, flow: usize, stage: &'a mut Stage) -> Self {
        Self { engine, flow, stage, began: Instant::now(), steps: Vec::new() }
    }

    pub async fn play(mut self, script: &Script) -> Attempt {
        let mut failure = None;
        for step in &script.steps {
            if let Err(failed) = self.step(&script.file, step).await {
                failure = Some(*failed);
                break;
            }
        }
        let sessions = self.stage.logs(failure.is_some()).await;
        let mut attempt = Attempt { failure, sessions, steps: self.steps, duration: self.began.elapsed() };
        attempt.mask(&self.stage.setup.secrets);
        attempt
    }

    async fn step(&mut self, file: &SourceFile, step: &Step) -> Result<(), Box<Failure>> {
        let offset = self.began.elapsed();
        let text = match may_type(step) {
            true => format!("{} …", step.text.split_whitespace().next().unwrap_or_default()),
            false => self.stage.setup.secrets.mask(&step.text),
        };
        let started = Event::StepStarted { flow: self.flow, path: file.path.clone(), line: step.line, text };
        let announced = self.engine.emit(started).await;
        let mut outcome = self.outcome(step).await;
        let view = self.stage.view(&mut outcome).await;
        let StepOutcome { verdict, rung, log, popups, artifacts, .. } = outcome;
        let (status, reason, failure) = match verdict {
            Verdict::Passed => (Status::Passed, None, None),
            Verdict::Skipped(reason) => (Status::Skipped, Some(reason), None),
            Verdict::Failed(fault) => (Status::Failed, None, Some(file.failure(step.span, fault))),
        };
        let mut result = StepResult {
            path: file.path.clone(),
            line: step.line,
            text: step.text.clone(),
            status,
            reason,
            failure: failure.as_deref().cloned(),
            offset,
            duration: self.began.elapsed() - offset,
            rung,
            log,
            popups,
            artifacts,
            view,
            ..StepResult::default()
        };
        self.steps.push(result.without_pictures());
        result.mask(&self.stage.setup.secrets);
        let reported = self.engine.emit(Event::StepFinished { flow: self.flow, step: result }).await;
        match failure {
            Some(failure) => Err(failure),
            None => announced.and(reported).map_err(|error| file.failure(step.span, flow_fault(error))),
        }
    }

    async fn outcome(&mut self, step: &Step) -> StepOutcome {
        let fault = match self.engine.cancellation.run_until_cancelled(contain(self.stage.run(step))).await {
            Some(Ok(outcome)) => return outcome,
            Some(Err(panic)) => Fault::new(FailureKind::Driver, format!("the step panicked: {panic}")),
            None => flow_fault("the run was interrupted"),
        };
        StepOutcome { verdict: Verdict::Failed(fault), ..StepOutcome::default() }
    }
}
