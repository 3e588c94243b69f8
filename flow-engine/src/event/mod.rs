//! The one ordered stream that reporters receive. Secrets are masked in all of it.

mod failure;
mod result;
mod step;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

pub use failure::{Excerpt, Failure, Location};
pub use result::{Attempt, FlowInfo, FlowResult, Status, SuiteResult, Totals};
use serde::{Deserialize, Serialize};
pub use step::{Artifact, Phase, Repair, Rung, StepResult};
pub use view::{Comparison, ConsoleLine, Detail, Mark, Picture, RequestLine, SessionLog, View};

/// Something that happened in a run. Events of flows that run side by side are interleaved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "an event is lent to reporters, and most are of the large kind")]
pub enum Event {
    /// The first event of a suite. A flow that a host runs by itself has none.
    SuiteStarted {
        /// The flows that were selected.
        flows: Vec<FlowInfo>,
        /// How many may run at once.
        workers: usize,
        /// When it began, in milliseconds since 1970.
        started_ms: u64,
    },
    /// A flow begins. One that is skipped, or can't be read, only finishes.
    FlowStarted {
        /// The flow.
        flow: FlowInfo,
    },
    /// A step begins.
    StepStarted {
        /// The [`FlowInfo::id`] of its flow.
        flow: usize,
        /// The file that holds the step.
        path: PathBuf,
        /// Its first line.
        line: usize,
        /// Its words. A step that types gives only its first word, as the rest may turn out to be a password.
        text: String,
    },
    /// A step is over.
    StepFinished {
        /// The [`FlowInfo::id`] of its flow.
        flow: usize,
        /// What came of it.
        step: StepResult,
    },
    /// An attempt failed, and the flow starts again from a clean state.
    Retrying {
        /// The [`FlowInfo::id`] of the flow.
        flow: usize,
        /// The attempt that failed.
        attempt: Attempt,
    },
    /// A flow is over.
    FlowFinished {
        /// What came of it.
        result: Arc<FlowResult>,
    },
    /// Something is amiss that fails no flow.
    Warning {
        /// What and where.
        warning: Failure,
    },
    /// The last event of a suite, also after it was cancelled.
    SuiteFinished {
        /// What came of every flow.
        result: Arc<SuiteResult>,
    },
}
