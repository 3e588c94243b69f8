//! Runs one flow: reads and checks it, plays it from a clean state, and retries it.

mod attempt;
mod case;
mod examples;
mod headers;
mod journey;
mod loader;
mod locking;
mod needs;
mod player;
mod saved_state;
mod script;
mod secrets;
mod source;
mod spreadsheet;
mod turns;
mod variant;

use std::sync::Arc;
use std::time::Instant;

pub(crate) use case::Case;
pub(crate) use headers::plain_tag;
pub use journey::Journey;
pub(crate) use saved_state::SavedStates;
pub(crate) use script::{Item, Script};
pub(crate) use secrets::foresee_secrets;
pub use source::FlowSource;
pub(crate) use source::{Errand, has_extension, is_yaml};
pub(crate) use turns::{Claim, Turns};

use crate::Variables;
use crate::engine::Engine;
use crate::event::{Attempt, Event, Failure, FlowInfo, FlowResult, Phase, Status};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::history::HOPELESS_RUNS;
use crate::settings::config::Suite;

pub(crate) const INTERRUPTED: &str = "the run was interrupted";

impl Engine {
    /// Runs steps in English, in sessions of their own.
    pub async fn run_text(&self, text: &str) -> FlowResult {
        self.run_flow(FlowSource::text(text)).await
    }

    /// Runs one flow, given by its path or as a [`FlowSource`]. Whatever goes wrong is in the result.
    ///
    /// A flow with several variants or rows is run for each, up to the first that fails, and the result is the last.
    pub async fn run_flow(&self, source: impl Into<FlowSource>) -> FlowResult {
        let source = source.into();
        let cases = match self.load(&source) {
            Ok(script) => self.expand(&script, &source, &Suite::default()),
            Err(failure) => vec![self.broken_case(&source.path, failure)],
        };
        let mut result = FlowResult::default();
        for case in cases {
            result = self.run_case(case).await;
            if result.status == Status::Failed {
                break;
            }
        }
        result
    }

    pub(crate) async fn run_case(&self, case: Case) -> FlowResult {
        let plan = match (&case.skip, &case.plan) {
            (Some(reason), _) => return self.skip(case.info.clone(), reason).await,
            (_, Err(failure)) => return self.refuse(case.info.clone(), Failure::clone(failure)).await,
            (None, Ok(plan)) => plan,
        };
        let _turn = match self.cancellation.run_until_cancelled(self.shared.turns.take(&plan.claims)).await {
            Some(Ok(turn)) => turn,
            Some(Err(error)) => {
                let fault = flow_fault(format!("the lock of @exclusive can't be taken: {error}"));
                return self.refuse(case.info.clone(), Failure::of_file(&case.info.path, fault)).await;
            }
            None => return self.skip(case.info.clone(), INTERRUPTED).await,
        };
        let (mut result, began) = (FlowResult::begin(case.info.clone()), Instant::now());
        self.tell(&mut result, |result| Event::FlowStarted { flow: result.flow.clone() }).await;
        loop {
            let number = result.earlier_attempts.len();
            let (attempt, variables) =
                self.attempt(case.info.id, plan, case.seed(plan.setup.seed, number), number > 0).await;
            let may_retry = number < plan.retries as usize
                && !self.cancellation.is_cancelled()
                && attempt.failure.as_ref().is_some_and(could_pass_next_time);
            if may_retry && !plan.hopeless {
                result.earlier_attempts.push(attempt.clone());
                self.tell(&mut result, |result| Event::Retrying { flow: result.flow.id, attempt }).await;
                continue;
            }
            result.reason = may_retry.then(|| format!("not retried, as it failed its last {HOPELESS_RUNS} runs"));
            result.duration = began.elapsed();
            result.conclude(attempt, &plan.flow);
            if result.flaky && self.options().fail_on_flaky == Some(true) {
                result.fail_as_flaky();
            }
            return self.finish(result, variables).await;
        }
    }

    pub(crate) async fn skip(&self, flow: FlowInfo, reason: &str) -> FlowResult {
        let result = FlowResult { status: Status::Skipped, reason: Some(reason.to_owned()), ..FlowResult::begin(flow) };
        self.finish(result, Variables::new()).await
    }

    pub(crate) async fn refuse(&self, flow: FlowInfo, failure: Failure) -> FlowResult {
        self.finish(FlowResult { failure: Some(failure), ..FlowResult::begin(flow) }, Variables::new()).await
    }

    /// Reports a result, and only then adds the variables, which reporters must not see.
    async fn finish(&self, mut result: FlowResult, variables: Variables) -> FlowResult {
        self.tell(&mut result, |result| Event::FlowFinished { result: Arc::new(result.clone()) }).await;
        FlowResult { variables, ..result }
    }

    /// Sends an event about a flow, which fails if a reporter does.
    async fn tell(&self, result: &mut FlowResult, event: impl FnOnce(&FlowResult) -> Event) {
        if let Err(error) = self.emit(event(result)).await {
            result.fail(Failure::of_file(&result.flow.path, flow_fault(error)));
        }
    }
}

impl FlowResult {
    /// Takes the verdict of the last attempt.
    fn conclude(&mut self, attempt: Attempt, flow: &Script) {
        self.steps = attempt.steps;
        self.sessions = attempt.sessions;
        self.performance = attempt.performance;
        let mut failure = attempt.failure;
        if let Some(reason) = &flow.headers.expect_fail {
            self.reason = Some(format!("expected to fail{}{reason}", if reason.is_empty() { "" } else { ": " }));
            let failed: Vec<_> = self.steps.iter().filter(|step| step.status == Status::Failed).collect();
            // Only the app's own fault is expected: not a broken flow, browser, setup or teardown.
            let is_expected = matches!(failed.as_slice(), [only] if only.phase == Phase::Body);
            match failure.as_ref().map(|failure| failure.kind) {
                Some(FailureKind::Check | FailureKind::Target) if is_expected => self.expected_failure = failure.take(),
                Some(_) => {}
                None => {
                    let fault = Fault::new(FailureKind::Check, "the flow is expected to fail, and passed");
                    failure = Some(Failure::of_file(
                        &self.flow.path,
                        fault.help("if the fault is fixed, remove @expect-fail"),
                    ));
                }
            }
        }
        self.failure = failure.or(self.failure.take());
        self.status = if self.failure.is_some() { Status::Failed } else { Status::Passed };
        self.flaky = self.passed() && !self.earlier_attempts.is_empty();
    }

    fn fail_as_flaky(&mut self) {
        if let Some(mut failure) = self.earlier_attempts.last().and_then(|attempt| attempt.failure.clone()) {
            failure.notes.push("it passed on a retry, and flaky flows are set to fail".to_owned());
            self.fail(failure);
        }
    }
}

fn could_pass_next_time(failure: &Failure) -> bool {
    !matches!(failure.kind, FailureKind::Flow | FailureKind::NeedsModel)
}
