//! Runs one step: finds its targets, sends its input, and waits for its checks.

mod audit;
mod baseline;
mod browser_state;
mod capture;
mod cast;
mod choose;
mod command;
mod crash;
mod debt;
mod drag;
mod form;
mod host;
#[cfg(feature = "http")]
mod http;
mod hurry;

mod ladder;
mod live;
mod login;
mod logs;
mod navigate;
mod one_time_code;
mod outcome;
mod popup;
mod press;
mod profile;
mod readings;
mod references;
mod scroll;
mod seat;
mod sentence;
mod snapshot;
mod stage;
mod stub;
mod supply;
mod target;
mod turn;
mod values;
mod verify;
#[cfg(feature = "visual")]
mod visual;
mod wait;
mod watch;

pub(crate) use browser_state::BrowserState;
pub(crate) use cast::Cast;
pub use host::HostStep;
pub use ladder::Mode;
pub(crate) use ladder::{Authoring, Findings, Ladder, Purpose, passwords_in};
pub(crate) use navigate::absolute;
pub(crate) use outcome::{StepOutcome, Verdict};
pub(crate) use profile::nobody_to_wait_for;
pub(crate) use sentence::{needs_session, platform_of};
pub use stage::Timeouts;
pub(crate) use stage::{Stage, StageSetup, driver_for};
pub(crate) use supply::Services;
pub(crate) use values::reads_a_body;
