//! Runs one step: finds its targets, sends its input, and waits for its checks.

mod outcome;
mod stage;

pub use outcome::{Artifact, Rung, StepOutcome, Verdict};
pub use stage::{Stage, StageSetup, Timeouts, Variables};
