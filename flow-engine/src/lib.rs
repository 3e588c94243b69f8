//! Runs end-to-end tests written in plain English against browsers, phones and terminals.
//!
//! A host builds an [`Engine`] from plug-ins, and asks it to run flows:
//!
//! ```no_run
//! use driver_web::Web;
//! use flow_engine::Engine;
//!
//! # async fn test() {
//! let engine = Engine::builder().driver(Web::chromium()).base_url("http://localhost:3000").build();
//! engine.run_text("Click \"Sign up\"\nVerify \"Welcome\" appears").await.assert_passed();
//! engine.run_suite(["tests/flows"]).await.assert_passed();
//! # }
//! ```
//!
//! | Trait | Job | Implemented in |
//! |---|---|---|
//! | [`Driver`], [`Session`] | Shows a [`screen`], performs an [`action`] and answers a [`query`] | `driver-web`, `driver-mobile`, `driver-terminal` |
//! | [`Planner`] | Decides the steps that the grammar can't carry | `flow-llm` |
//! | [`Reporter`] | Receives each [`event`] | `flow-report` |
//! | [`identity::Inboxes`] | Lends email addresses and phone numbers | The `mailpit` and `twilio` features |
//!
//! The `harness` feature makes each flow file a test of `cargo test`. Without it, nothing here prints, exits or
//! handles signals.

pub mod action;
mod app;
pub mod author;
mod baseline;
mod builder;
mod check;
mod clause;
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
mod history;
mod hook;
pub mod identity;
pub mod inspect;
pub mod live;
mod lock;
pub mod network;
mod options;
mod panic;
mod pattern;
pub mod performance;
pub mod planner;
pub mod query;
mod reporter;
mod resolve;
mod run;
pub mod screen;
mod secret;
pub mod settings;
mod shell;
mod step;
mod suite;
#[cfg(feature = "visual")]
mod visual;

pub use app::{App, Scope};
pub use async_trait::async_trait;
pub use builder::EngineBuilder;
pub use driver::{Driver, DriverError, Session};
pub use engine::Engine;
pub use event::{Event, FlowResult, SuiteResult};
pub use fault::{FailureKind, Fault};
pub use flow_syntax as syntax;
pub use flow_syntax::{Platform, Viewport};
pub use hook::{Hook, HookCall, HookOutput, HostError};
pub use options::{DEFAULT_WORKERS, MAX_RETRIES, Options, Shard};
pub use planner::{Planner, Usage};
pub use reporter::Reporter;
pub use run::{FlowSource, Journey};
pub use screen::Screen;
pub use settings::Settings;
pub use step::{HostStep, Mode, Timeouts};
pub use suite::{DEFAULT_FOLDER, StepReading, Validation, Watcher};

/// Values by name, as `${name}` reads them and `Save … as name` writes them.
pub type Variables = std::collections::BTreeMap<String, String>;
