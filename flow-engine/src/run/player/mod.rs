//! Plays a flow on a stage, once: its setup, its steps and sub-flows, and then its teardown whatever came of those.

mod call;
mod debug;

use std::sync::Arc;
use std::time::Duration;

use flow_syntax::Step;
use futures::future::BoxFuture;
use tokio::time::Instant;

use super::case::enter;
use super::needs::may_type;
use super::script::{Item, Script};
use crate::Variables;
use crate::engine::Engine;
use crate::event::{Attempt, Event, Failure, Location, Phase, Status, StepResult};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::panic::contain;
use crate::step::{Stage, StepOutcome, Verdict};

type Played = Result<(), Box<Failure>>;

pub(crate) struct Player<'a> {
    engine: &'a Engine,
    flow: usize,
    stage: &'a mut Stage,
    limits: Limits<'a>,
    /// A retry starts from nothing, so it uses no state that an earlier flow saved.
    is_retry: bool,
    steps: Vec<StepResult>,
    frame: Frame,
    /// The scripts that have begun, whose teardowns are owed.
    owed: Vec<(Arc<Script>, Frame)>,
}

/// How the current script came to run.
#[derive(Clone, Default)]
struct Frame {
    callers: Vec<Location>,
    arguments: Variables,
    /// The number of its own lock, if it has one.
    lock: Option<usize>,
}

/// What may cut a step short. Neither applies to a teardown.
#[derive(Clone, Copy)]
struct Limits<'a> {
    engine: &'a Engine,
    began: Instant,
    timeout: Option<Duration>,
    phase: Phase,
}

impl Limits<'_> {
    async fn within<T>(self, work: impl Future<Output = T>) -> Result<T, Fault> {
        let applies = self.phase != Phase::Teardown;
        let timeout = self.timeout.unwrap_or_default();
        tokio::select! {
            biased;
            () = self.engine.cancellation.cancelled(), if applies => Err(flow_fault(super::INTERRUPTED)),
            () = tokio::time::sleep_until(self.began + timeout), if applies && self.timeout.is_some() => {
                Err(Fault::new(FailureKind::Check, format!("the flow did not end within its @timeout of {timeout:?}")))
            }
            done = contain(work) => done.map_err(|panic| Fault::new(FailureKind::Driver, format!("the step panicked: {panic}"))),
        }
    }
}

impl<'a> Player<'a> {
    pub fn new(
        engine: &'a Engine,
        flow: usize,
        stage: &'a mut Stage,
        timeout: Option<Duration>,
        is_retry: bool,
    ) -> Self {
        let limits = Limits { engine, began: Instant::now(), timeout, phase: Phase::Body };
        Self { engine, flow, stage, limits, is_retry, steps: Vec::new(), frame: Frame::default(), owed: Vec::new() }
    }

    /// Plays the scripts in order, up to the first failure. The attempt is not masked yet.
    pub async fn play(mut self, scripts: &[Arc<Script>]) -> Attempt {
        let mut played = Ok(());
        for script in scripts {
            if played.is_ok() {
                played = self.script(script).await;
            }
        }
        if let (Ok(()), Some(fault), Some(last)) = (&played, self.stage.missed_crash(), self.steps.last()) {
            played = Err(Failure { line: last.line, ..Failure::of_file(&last.path, fault) }.into());
        }
        let sessions = contain(self.stage.logs(played.is_err())).await.unwrap_or_default();
        let audit = self.engine.cancellation.run_until_cancelled(contain(self.stage.audit(played.is_ok())));
        let performance = audit.await.and_then(Result::ok).flatten();
        self.limits.phase = Phase::Teardown;
        while let Some((script, frame)) = self.owed.pop() {
            let outer = self.enter_frame(frame);
            for items in &script.teardown {
                played = played.and(self.items(&script, items).await);
            }
            self.leave_frame(outer);
        }
        Attempt {
            failure: played.err().map(|failure| *failure),
            sessions,
            performance,
            steps: self.steps,
            duration: self.limits.began.elapsed(),
        }
    }

    async fn script(&mut self, script: &Arc<Script>) -> Played {
        if !script.teardown.is_empty() {
            self.owed.push((script.clone(), self.frame.clone()));
        }
        let phase = self.limits.phase;
        if phase == Phase::Body {
            self.limits.phase = Phase::Setup;
        }
        let set_up = self.items(script, &script.setup).await;
        self.limits.phase = phase;
        set_up?;
        self.items(script, &script.body).await
    }

    fn items<'s>(&'s mut self, script: &'s Script, items: &'s [Item]) -> BoxFuture<'s, Played> {
        Box::pin(async move {
            for (index, item) in items.iter().enumerate() {
                enter(&mut self.stage.setup, script);
                self.stage.setup.awaited = match items.get(index + 1) {
                    Some(Item::Step(next)) => crate::clause::awaited_text(next),
                    _ => None,
                };
                match item {
                    Item::Step(step) => self.step(script, step).await?,
                    Item::Call(call) => self.call(script, call).await?,
                }
            }
            Ok(())
        })
    }

    async fn step(&mut self, script: &Script, step: &Step) -> Played {
        let offset = self.limits.began.elapsed();
        let text = match may_type(step) {
            true => format!("{} …", step.text.split_whitespace().next().unwrap_or_default()),
            false => self.stage.setup.secrets.mask(&step.text),
        };
        let started = Event::StepStarted { flow: self.flow, path: script.file.path.clone(), line: step.line, text };
        let announced = self.engine.emit(started).await;
        let outcome = match self.engine.debugging.clone() {
            Some(debugging) => Box::pin(self.debug(&debugging, script, step)).await,
            None => self.limits.within(self.stage.run(step)).await,
        };
        let outcome =
            outcome.unwrap_or_else(|fault| StepOutcome { verdict: Verdict::Failed(fault), ..StepOutcome::default() });
        self.record(script, (step.line, step.span), step.text.clone(), offset, outcome).await?;
        announced.map_err(|error| self.failure(script, step.span, flow_fault(error)))
    }

    /// Keeps and reports what came of a step.
    async fn record(
        &mut self,
        script: &Script,
        (line, span): (usize, flow_syntax::Span),
        text: String,
        offset: Duration,
        mut outcome: StepOutcome,
    ) -> Played {
        let view = contain(self.stage.view(&mut outcome)).await.unwrap_or_default();
        let callers = &self.frame.callers;
        self.stage.keep_debts(&mut outcome, |fault| Failure {
            callers: callers.clone(),
            ..*script.file.failure(span, fault)
        });
        let StepOutcome { verdict, rung, log, popups, artifacts, usage, repair, .. } = outcome;
        let (status, reason, failure) = match verdict {
            Verdict::Passed => (Status::Passed, None, None),
            Verdict::Skipped(reason) => (Status::Skipped, Some(reason), None),
            Verdict::Failed(fault) => (Status::Failed, None, Some(self.failure(script, span, fault))),
        };
        let mut result = StepResult {
            path: script.file.path.clone(),
            line,
            text,
            phase: self.limits.phase,
            callers: self.frame.callers.clone(),
            status,
            reason,
            failure: failure.as_deref().cloned(),
            offset,
            duration: self.limits.began.elapsed() - offset,
            rung,
            log,
            popups,
            usage,
            repair,
            artifacts,
            view,
        };
        self.steps.push(result.without_pictures());
        result.mask(&self.stage.setup.secrets);
        let reported = self.engine.emit(Event::StepFinished { flow: self.flow, step: result }).await;
        failure.map_or_else(|| reported.map_err(|error| self.failure(script, span, flow_fault(error))), Err)
    }

    fn failure(&self, script: &Script, span: flow_syntax::Span, fault: Fault) -> Box<Failure> {
        let mut failure = script.file.failure(span, fault);
        failure.callers.clone_from(&self.frame.callers);
        failure
    }
}
