//! Runs many flows: finds them, selects among them and schedules them.

mod discover;
mod schedule;
mod validate;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

pub use discover::DEFAULT_FOLDER;
use discover::discover;
pub use validate::{StepReading, Validation};

use crate::engine::Engine;
use crate::event::{Event, FlowResult, SuiteResult};
use crate::run::{Case, FlowSource};

impl Engine {
    /// Runs the flows in some files and folders, or under `tests` if none is given.
    ///
    /// A path that is missing or holds no flows is reported as a failed flow. The drivers stay up for another run,
    /// until [`Engine::shut_down`].
    pub async fn run_suite(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> SuiteResult {
        let paths: Vec<_> = paths.into_iter().map(Into::into).collect();
        let (mut result, began) = (SuiteResult::begin(), Instant::now());
        let workers = self.shared.options.workers.unwrap_or(1).max(1);
        let mut sessions = BTreeMap::new();
        // A driver starts on the first flow that needs it, while the others are still being parsed.
        let cases: Vec<_> = self.cases(&paths).inspect(|case| self.warm_up(case, workers, &mut sessions)).collect();
        let workers = workers.min(cases.len());
        self.begin_suite(&mut result, &cases, workers).await;
        result.flows = schedule::run_all(self, cases, workers).await;
        result.duration = began.elapsed();
        self.finish_suite(result).await
    }

    /// The tests under some paths. Each file is read when its tests are asked for.
    pub(crate) fn cases(&self, paths: &[PathBuf]) -> impl Iterator<Item = Case> {
        discover(paths).into_iter().map(|found| match found {
            Ok(path) => Case::load(self, &FlowSource::file(path)),
            Err(failure) => Case::broken(self, &failure.path.clone(), failure),
        })
    }

    /// Tells each driver of one more flow that will need it, until there is one for every worker.
    fn warm_up(&self, case: &Case, workers: usize, flows: &mut BTreeMap<flow_syntax::Platform, usize>) {
        for (platform, _) in case.plan.iter().flat_map(|plan| plan.needs.platforms()) {
            let count = flows.entry(platform).or_default();
            if let Some(driver) = self.driver(platform).filter(|_| *count < workers) {
                *count += 1;
                driver.warm_up(*count);
            }
        }
    }

    pub(crate) async fn begin_suite(&self, result: &mut SuiteResult, cases: &[Case], workers: usize) {
        let flows = cases.iter().map(|case| case.info.clone()).collect();
        let started_ms = result.started.as_millis() as u64;
        result.errors.extend(self.emit(Event::SuiteStarted { flows, workers, started_ms }).await.err());
    }

    pub(crate) async fn finish_suite(&self, mut result: SuiteResult) -> SuiteResult {
        if self.cancellation.is_cancelled() {
            result.errors.push("the run was interrupted".to_owned());
        }
        let mut reported = result.clone();
        reported.flows.iter_mut().for_each(|flow: &mut FlowResult| flow.variables.clear());
        result.errors.extend(self.emit(Event::SuiteFinished { result: Arc::new(reported) }).await.err());
        result
    }
}
