//! What came of a flow and a suite. Serialized, these are the JSON report.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Failure, SessionLog, StepResult};
use crate::performance::Audit;
use crate::planner::Usage;

use crate::Variables;

/// How a step or a flow ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// All of it was done and proved.
    Passed,
    /// It failed.
    #[default]
    Failed,
    /// It was not run, for a reason that is given.
    Skipped,
}

/// Names one test: a flow, with one row of its examples and one choice of platform, viewport and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FlowInfo {
    /// Tells apart the flows of one engine.
    pub id: usize,
    /// The file, as it was named or found.
    pub path: PathBuf,
    /// Its `@name`, or else the file's name without its extension.
    pub name: String,
    /// Its `@description`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The suite that it runs as part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    /// What sets it apart from other tests of the same file, such as `ios` or `row 2`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variant: Vec<String>,
    /// Its `@tags`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

/// Displays the path and the variant, which together are unique in a suite.
impl fmt::Display for FlowInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if self.variant.is_empty() { Ok(()) } else { write!(f, " [{}]", self.variant.join(", ")) }
    }
}

/// One run through a flow, from a clean state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Attempt {
    /// The first failure, if there was one.
    pub failure: Option<Failure>,
    /// The steps that ran, in order.
    pub steps: Vec<StepResult>,
    /// What each session ran on and logged, if a reporter asked for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<SessionLog>,
    /// The audit of the page that it ended on, if audits were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub performance: Option<Audit>,
    /// How long it took.
    #[serde(rename = "duration_ms", with = "milliseconds")]
    pub duration: Duration,
}

/// What came of one flow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use = "a flow's failure is in its result; call `assert_passed`"]
pub struct FlowResult {
    /// The flow.
    #[serde(flatten)]
    pub flow: FlowInfo,
    /// How it ended.
    pub status: Status,
    /// Only a retry passed. It has still failed if flaky flows are set to.
    pub flaky: bool,
    /// Why it was skipped, why it is expected to fail, or why it was not retried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why it failed.
    pub failure: Option<Failure>,
    /// The failure that `@expect-fail` asked for, and which made the flow pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_failure: Option<Failure>,
    /// The steps that ran in its last attempt.
    pub steps: Vec<StepResult>,
    /// What each session ran on and logged, if a reporter asked for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<SessionLog>,
    /// The audit of the page that it ended on, if audits were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub performance: Option<Audit>,
    /// The failed attempts before the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_attempts: Vec<Attempt>,
    /// When it began, since 1970.
    #[serde(rename = "started_ms", with = "milliseconds")]
    pub started: Duration,
    /// How long all its attempts took.
    #[serde(rename = "duration_ms", with = "milliseconds")]
    pub duration: Duration,
    /// The variables as the flow left them. They are not masked, so only the caller gets them, and no reporter.
    #[serde(skip)]
    pub variables: Variables,
}

impl FlowResult {
    /// A flow that begins now, and has not passed yet.
    pub(crate) fn begin(flow: FlowInfo) -> Self {
        Self { flow, started: since_1970(), ..Self::default() }
    }

    /// Fails the flow, unless it has a failure already.
    pub(crate) fn fail(&mut self, failure: Failure) {
        self.status = Status::Failed;
        self.failure.get_or_insert(failure);
    }

    /// What models were asked, in all its attempts.
    pub fn usage(&self) -> Usage {
        let earlier = self.earlier_attempts.iter().flat_map(|attempt| &attempt.steps);
        earlier.chain(&self.steps).map(|step| step.usage).sum()
    }

    /// Whether it ran and passed.
    pub fn passed(&self) -> bool {
        self.status == Status::Passed
    }

    /// Panics with the diagnostic unless the flow ran and passed.
    #[track_caller]
    pub fn assert_passed(&self) -> &Self {
        match (self.status, &self.failure) {
            (Status::Passed, _) => self,
            (_, Some(failure)) => panic!("{} failed\n{failure}\n", self.flow),
            (_, None) => panic!("{} did not run: {}", self.flow, self.reason.as_deref().unwrap_or("skipped")),
        }
    }
}

/// What came of a suite.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use = "a suite's failures are in its result; call `passed` or `assert_passed`"]
pub struct SuiteResult {
    /// When it began, since 1970.
    #[serde(rename = "started_ms", with = "milliseconds")]
    pub started: Duration,
    /// How long it took.
    #[serde(rename = "duration_ms", with = "milliseconds")]
    pub duration: Duration,
    /// The seed of its made-up values.
    pub seed: u64,
    /// What went wrong outside any flow: an interruption, a report that could not be written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    /// The last of those, if it came only as the suite's end was reported, so that no reporter has shown it.
    #[serde(skip)]
    pub unreported: Option<String>,
    /// Every selected flow, in the order that they were found.
    pub flows: Vec<FlowResult>,
}

/// How many flows ended in each way. Each is counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Passed at the first attempt.
    pub passed: usize,
    /// Passed on a retry.
    pub flaky: usize,
    /// Failed.
    pub failed: usize,
    /// Not run.
    pub skipped: usize,
}

impl SuiteResult {
    /// A suite that begins now.
    pub(crate) fn begin(seed: u64) -> Self {
        Self { seed, started: since_1970(), ..Self::default() }
    }

    /// Whether nothing failed.
    pub fn passed(&self) -> bool {
        self.errors.is_empty() && self.totals().failed == 0
    }

    /// What models were asked.
    pub fn usage(&self) -> Usage {
        self.flows.iter().map(FlowResult::usage).sum()
    }

    /// Counts the flows.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for flow in &self.flows {
            *match flow.status {
                Status::Passed if flow.flaky => &mut totals.flaky,
                Status::Passed => &mut totals.passed,
                Status::Failed => &mut totals.failed,
                Status::Skipped => &mut totals.skipped,
            } += 1;
        }
        totals
    }

    /// Panics with the diagnostic of each failure, if there is one.
    #[track_caller]
    pub fn assert_passed(&self) -> &Self {
        let failures = self.flows.iter().filter_map(|flow| flow.failure.as_ref().map(Failure::to_string));
        let all: Vec<_> = failures.chain(self.errors.iter().cloned()).collect();
        assert!(self.passed(), "the suite failed\n{}\n", all.join("\n\n"));
        self
    }
}

fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(super) mod milliseconds {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(u64::try_from(duration.as_millis()).unwrap_or(u64::MAX))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        u64::deserialize(deserializer).map(Duration::from_millis)
    }
}
