//! How flows are run: what a host, its flags, the environment and the settings can each say.

use std::time::Duration;

use flow_syntax::Platform;

use crate::step::Timeouts;

/// The most times that a flow may be retried.
pub const MAX_RETRIES: u32 = 5;

/// How many flows run at once in a parallel run that names no number.
pub const DEFAULT_WORKERS: usize = 4;

/// How flows are run. What is left unset has its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Opened when the browser is first needed, and the base of relative addresses.
    pub base_url: Option<String>,
    /// The platform of flows that name none. The default is the web.
    pub platform: Option<Platform>,
    /// How long a step waits for its target or its check. The default is 5 s.
    pub timeout: Option<Duration>,
    /// How often a failed flow is run again, up to [`MAX_RETRIES`]. The default is 1 for a file and 0 for a text.
    pub retries: Option<u32>,
    /// How many flows of a suite run at once. The default is 1.
    pub workers: Option<usize>,
    /// A screen that has no baseline, or differs from it, becomes the baseline instead of failing.
    pub update_baselines: bool,
}

impl Options {
    pub(crate) fn timeouts(&self) -> Timeouts {
        let usual = Timeouts::default();
        let step = self.timeout.unwrap_or(usual.step);
        Timeouts { step, wait: usual.wait.max(step) }
    }
}
