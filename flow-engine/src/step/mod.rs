//! Runs one step: finds its targets, sends its input, and waits for its checks.

mod baseline;
mod capture;
mod choose;
mod command;
mod drag;
mod form;
mod login;
mod navigate;
mod outcome;
mod popup;
mod press;
mod readings;
mod references;
mod scroll;
mod seat;
mod sentence;
mod snapshot;
mod stage;
mod target;
mod turn;
mod verify;
mod wait;

pub use outcome::{Artifact, Rung, StepOutcome, Verdict};
pub(crate) use sentence::{needs_session, platform_of};
pub(crate) use stage::driver_for;
pub use stage::{Stage, StageSetup, Timeouts, Variables};
