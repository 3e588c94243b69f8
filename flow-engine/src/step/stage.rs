//! The sessions and variables that the steps of one flow share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use flow_syntax::{Platform, Step};

use super::{StepOutcome, Verdict};
use crate::driver::{Driver, Session, SessionOptions};
use crate::fault::{FailureKind, Fault};
use crate::secret::Secrets;

/// Values by name, as `${name}` reads them and `Save … as name` writes them.
pub type Variables = BTreeMap<String, String>;

/// How long things may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For a target to be usable, or a check to hold.
    pub step: Duration,
    /// For a page to load, or an explicit wait to end.
    pub wait: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { step: Duration::from_secs(5), wait: Duration::from_secs(30) }
    }
}

/// All that steps need from around them.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct StageSetup {
    /// The drivers, at most one for each platform.
    pub drivers: Vec<Arc<dyn Driver>>,
    /// The platform of steps that name none; `None` for the web.
    pub platform: Option<Platform>,
    /// Opened when the browser is first needed, and the base of relative addresses.
    pub base_url: Option<String>,
    /// What each new session is asked for.
    pub session: SessionOptions,
    /// How long things may take.
    pub timeouts: Timeouts,
    /// The folder that attached files are in: that of the flow file.
    pub folder: PathBuf,
    /// The variables.
    pub variables: Variables,
    /// What `{{env.NAME}}` reads before it turns to the process's environment.
    pub environment: Variables,
    /// Where passwords that steps type are noted.
    pub secrets: Secrets,
}

/// Runs steps one after another, opening sessions when they are first needed.
pub struct Stage {
    /// May be changed between steps.
    pub setup: StageSetup,
    current: Option<Box<dyn Session>>,
}

impl Stage {
    /// A stage with no session yet.
    pub fn new(setup: StageSetup) -> Self {
        Self { setup, current: None }
    }

    /// Runs one step. Dropping the future cancels it, and the stage can still run others.
    pub async fn run(&mut self, step: &Step) -> StepOutcome {
        let fault = Fault::new(FailureKind::Flow, format!("no driver can run {:?}", step.text));
        StepOutcome { verdict: Verdict::Failed(fault), ..StepOutcome::default() }
    }

    /// The session that the last step used.
    pub fn session(&mut self) -> Option<&mut (dyn Session + 'static)> {
        self.current.as_deref_mut()
    }

    /// Closes every session.
    pub async fn close(self) {
        if let Some(session) = self.current {
            session.close().await;
        }
    }
}
