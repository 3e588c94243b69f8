//! Runs end-to-end tests written in plain English against browsers, phones and terminals.

pub mod action;
mod baseline;
mod check;
#[cfg(feature = "conformance")]
pub mod conformance;
mod describe;
pub mod driver;
mod engine;
pub mod event;
mod evidence;
mod fault;
pub mod files;
#[cfg(feature = "harness")]
mod harness;
mod options;
mod panic;
pub mod query;
mod reporter;
mod resolve;
mod run;
pub mod screen;
mod secret;
mod step;
mod suite;

pub use async_trait::async_trait;
pub use driver::{Driver, DriverError, Session};
pub use engine::{Engine, EngineBuilder};
pub use event::{Event, FlowResult, SuiteResult};
pub use fault::{FailureKind, Fault};
pub use flow_syntax as syntax;
pub use flow_syntax::{Platform, Viewport};
pub use options::{DEFAULT_WORKERS, MAX_RETRIES, Options};
pub use reporter::Reporter;
pub use run::{FlowSource, Journey};
pub use screen::Screen;
pub use secret::Secrets;
pub use step::{Artifact, Rung, Stage, StageSetup, StepOutcome, Timeouts, Variables, Verdict};
pub use suite::{DEFAULT_FOLDER, StepReading, Validation};
