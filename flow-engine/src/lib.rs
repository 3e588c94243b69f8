//! Runs end-to-end tests written in plain English against browsers, phones and terminals.

pub mod action;
pub mod driver;
mod fault;
pub mod query;
pub mod screen;
mod secret;
mod step;

pub use async_trait::async_trait;
pub use driver::{Driver, DriverError, Session};
pub use fault::{FailureKind, Fault};
pub use flow_syntax as syntax;
pub use flow_syntax::{Platform, Viewport};
pub use screen::Screen;
pub use secret::Secrets;
pub use step::{Artifact, Rung, Stage, StageSetup, StepOutcome, Timeouts, Variables, Verdict};
