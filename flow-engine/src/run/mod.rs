//! Runs one flow: reads and checks it, plays it from a clean state, and retries it.

mod case;
mod headers;
mod journey;
mod needs;
mod player;
mod script;
mod source;
mod turns;

use std::sync::Arc;
use std::time::Instant;

pub(crate) use case::Case;
use case::Plan;
pub use journey::Journey;
pub(crate) use needs::foresee_secrets;
use player::Player;
pub(crate) use script::Script;
pub use source::FlowSource;
pub(crate) use source::{flow_fault, has_extension, is_yaml};
pub(crate) use turns::Turns;

use crate::engine::{CLOSING_TIME, Engine};
use crate::event::{Attempt, Event, Failure, FlowResult, Status};
use crate::fault::FailureKind;
use crate::panic::contain;
use crate::step::{Stage, Variables};

impl Engine {
    /// Runs steps in English, in sessions of their own.
    pub async fn run_text(&self, text: &str) -> FlowResult {
        self.run_flow(FlowSource::text(text)).await
    }

    /// Runs one flow, given by its path or as a [`FlowSource`]. Whatever goes wrong is in the result.
    pub async fn run_flow(&self, source: impl Into<FlowSource>) -> FlowResult {
        self.run_case(Case::load(self, &source.into())).await
    }

    pub(crate) async fn run_case(&self, case: Case) -> FlowResult {
        let plan = match case.plan {
            Ok(plan) => plan,
            Err(failure) => {
                let mut result = FlowResult::begin(case.info);
                result.fail(*failure);
                return self.finish(result, Variables::new()).await;
            }
        };
        let Some(_turn) = self.cancellation.run_until_cancelled(self.shared.turns.take(&plan.claims)).await else {
            return self.skip(case.info, "the run was interrupted").await;
        };
        let (mut result, began) = (FlowResult::begin(case.info), Instant::now());
        self.tell(&mut result, |result| Event::FlowStarted { flow: result.flow.clone() }).await;
        loop {
            let (attempt, variables) = self.attempt(result.flow.id, &plan).await;
            let may_retry = result.earlier_attempts.len() < plan.retries as usize && !self.cancellation.is_cancelled();
            if !(may_retry && attempt.failure.as_ref().is_some_and(could_pass_next_time)) {
                result.duration = began.elapsed();
                result.conclude(attempt);
                return self.finish(result, variables).await;
            }
            result.earlier_attempts.push(attempt.clone());
            self.tell(&mut result, |result| Event::Retrying { flow: result.flow.id, attempt }).await;
        }
    }

    async fn attempt(&self, flow: usize, plan: &Plan) -> (Attempt, Variables) {
        let mut stage = Stage::new(plan.setup.clone());
        let attempt = Player::new(self, flow, &mut stage).play(&plan.script).await;
        let variables = std::mem::take(&mut stage.setup.variables);
        close(stage).await;
        (attempt, variables)
    }

    pub(crate) async fn skip(&self, flow: crate::event::FlowInfo, reason: &str) -> FlowResult {
        let result = FlowResult { status: Status::Skipped, reason: Some(reason.to_owned()), ..FlowResult::begin(flow) };
        self.finish(result, Variables::new()).await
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
    fn conclude(&mut self, attempt: Attempt) {
        self.steps = attempt.steps;
        self.sessions = attempt.sessions;
        self.failure = attempt.failure.or(self.failure.take());
        self.status = if self.failure.is_some() { Status::Failed } else { Status::Passed };
        self.flaky = self.passed() && !self.earlier_attempts.is_empty();
    }
}

fn could_pass_next_time(failure: &Failure) -> bool {
    !matches!(failure.kind, FailureKind::Flow | FailureKind::NeedsModel)
}

/// The verdict is in by now, and a session that fails to close releases what it holds when it is dropped.
async fn close(stage: Stage) {
    let _ = tokio::time::timeout(CLOSING_TIME, contain(stage.close())).await;
}
