//! Runs many flows: finds them, selects among them and schedules them.

mod discover;
mod schedule;
mod select;
mod validate;
mod watch;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

pub use discover::DEFAULT_FOLDER;
pub(crate) use select::Lane;
pub use validate::{StepReading, Validation};
pub use watch::Watcher;

use crate::engine::Engine;
use crate::event::{Event, Failure, FlowResult, Status, SuiteResult};
use crate::fault::{FailureKind, flow_fault};
use crate::history::{History, Key};
use crate::run::{Case, INTERRUPTED};
use crate::step::driver_for;

/// A suite that has begun.
pub(crate) struct OpenSuite {
    result: SuiteResult,
    began: Instant,
    keys: HashMap<usize, Key>,
}

impl Engine {
    /// Runs the flows in some files and folders, or under `tests` if none is given, as far as the options select them.
    ///
    /// A path that is missing or holds no flows is reported as a failed flow. The drivers stay up for another run,
    /// until [`Engine::shut_down`].
    pub async fn run_suite(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> SuiteResult {
        let paths: Vec<_> = paths.into_iter().map(Into::into).collect();
        let (began, mut warmed) = (Instant::now(), BTreeMap::new());
        // A driver starts on the first flow that needs it, while the others are still being parsed.
        let selection = self.select(&paths, |case| self.warm_up(case, &mut warmed));
        let workers =
            self.options().workers.unwrap_or_else(|| devices(&selection.lanes)).clamp(1, selection.lanes.len().max(1));
        let mut suite = self.begin_suite(&selection.lanes, workers).await;
        suite.began = began;
        suite.result.errors.extend(selection.errors);
        let flows = schedule::run_all(self, selection.lanes, workers).await;
        self.finish_suite(suite, flows).await
    }

    /// Tells each driver of one more flow that will need it, until there is one for every worker.
    fn warm_up(&self, case: &Case, flows: &mut BTreeMap<usize, usize>) {
        let Some(plan) = case.plan.as_ref().ok().filter(|_| case.skip.is_none()) else { return };
        for driver in
            plan.needs.platforms().into_iter().flat_map(|(platform, _)| driver_for(&plan.setup.drivers, platform))
        {
            let count = flows.entry(Arc::as_ptr(driver).addr()).or_default();
            if *count < self.options().workers.unwrap_or(1) {
                *count += 1;
                // If it panics here it will in `open` too, where that fails one flow.
                let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| driver.warm_up(*count)));
            }
        }
    }

    pub(crate) async fn begin_suite(&self, lanes: &[Lane], workers: usize) -> OpenSuite {
        let cases = || lanes.iter().flat_map(|lane| &lane.cases);
        let (mut result, began) = (SuiteResult::begin(self.shared.setup.seed), Instant::now());
        let flows = cases().map(|case| case.info.clone()).collect();
        let started_ms = result.started.as_millis() as u64;
        result.errors.extend(self.emit(Event::SuiteStarted { flows, workers, started_ms }).await.err());
        for warning in self.settings().warnings() {
            result.errors.extend(self.emit(Event::Warning { warning: warning.clone() }).await.err());
        }
        OpenSuite { result, began, keys: cases().map(|case| (case.info.id, case.key.clone())).collect() }
    }

    pub(crate) async fn finish_suite(&self, suite: OpenSuite, flows: Vec<FlowResult>) -> SuiteResult {
        let mut result = SuiteResult { flows, duration: suite.began.elapsed(), ..suite.result };
        if self.cancellation.is_cancelled() {
            result.errors.push(INTERRUPTED.to_owned());
        }
        if let Err(warning) = self.remember(&result.flows, &suite.keys).await {
            result.errors.extend(self.emit(Event::Warning { warning: *warning }).await.err());
        }
        // Reporters must not see the variables.
        let variables: Vec<_> = result.flows.iter_mut().map(|flow| std::mem::take(&mut flow.variables)).collect();
        let reported = Arc::new(result);
        let unreported = self.emit(Event::SuiteFinished { result: reported.clone() }).await.err();
        let mut result = Arc::unwrap_or_clone(reported);
        result.flows.iter_mut().zip(variables).for_each(|(flow, variables)| flow.variables = variables);
        result.errors.extend(unreported.clone());
        SuiteResult { unreported, ..result }
    }

    /// Adds to the history the flows that came to a verdict. With `--repeat`, any failure stands for the run.
    async fn remember(&self, flows: &[FlowResult], keys: &HashMap<usize, Key>) -> Result<(), Box<Failure>> {
        let was_cut_short = |failure: &Failure| self.cancellation.is_cancelled() && failure.kind == FailureKind::Flow;
        let has_verdict =
            |flow: &&FlowResult| flow.status != Status::Skipped && !flow.failure.as_ref().is_some_and(was_cut_short);
        let mut runs = BTreeMap::new();
        for flow in flows.iter().filter(has_verdict).filter(|flow| flow.flow.path.is_file()) {
            if let Some(key) = keys.get(&flow.flow.id) {
                runs.entry(key.clone()).or_insert((true, flow.duration)).0 &= flow.passed();
            }
        }
        if runs.is_empty() || self.shared.misconfigured.is_some() {
            return Ok(());
        }
        let state = self.settings().state_folder();
        let recorded = History::record(&state, self.settings().root(), runs).await;
        recorded.map_err(|error| {
            Failure::of_file(state.0, flow_fault(format!("the run was not added to the history: {error}"))).into()
        })
    }
}

/// With no number of workers given, flows that are all for a pool of devices use each device.
fn devices(lanes: &[Lane]) -> usize {
    let limit = |case: &Case| case.claims().iter().map(|claim| claim.limit).max().unwrap_or(1);
    let runnable = lanes.iter().flat_map(|lane| &lane.cases).filter(|case| case.skip.is_none() && case.plan.is_ok());
    runnable.map(limit).min().unwrap_or(1)
}
