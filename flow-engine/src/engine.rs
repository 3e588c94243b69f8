//! The engine that a host builds from drivers, reporters and options.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use flow_syntax::Platform;
use futures::future::join_all;
use tokio_util::sync::CancellationToken;

use crate::driver::Driver;
use crate::event::Event;
use crate::options::Options;
use crate::panic::contain;
use crate::reporter::{Reporter, Reporters};
use crate::run::Turns;
use crate::secret::Secrets;
use crate::step::Variables;

/// How long a driver may take to close a session, or to shut down.
pub(crate) const CLOSING_TIME: Duration = Duration::from_secs(20);

/// Runs flows. Clones are cheap and share everything, and any of them may be used from any runtime.
#[derive(Clone)]
pub struct Engine {
    pub(crate) shared: Arc<Shared>,
    pub(crate) cancellation: CancellationToken,
}

pub(crate) struct Shared {
    pub drivers: Vec<Arc<dyn Driver>>,
    pub options: Options,
    pub variables: Variables,
    pub secrets: Secrets,
    pub turns: Turns,
    pub reporters: Reporters,
    flows_named: AtomicUsize,
}

/// Gathers the parts of an [`Engine`].
#[derive(Default)]
#[must_use]
pub struct EngineBuilder {
    drivers: Vec<Arc<dyn Driver>>,
    reporters: Vec<Box<dyn Reporter>>,
    options: Options,
    variables: Variables,
    secrets: Secrets,
}

impl Engine {
    /// An engine with no driver and no reporter yet.
    pub fn builder() -> EngineBuilder {
        EngineBuilder::default()
    }

    /// Stops the flows of this engine, now and from now on. Those that are running fail, and run their teardown.
    pub fn cancel(&self) {
        self.cancellation.cancel();
    }

    /// A clone that can be cancelled by itself. Cancelling this engine still cancels the clone.
    pub fn scoped(&self) -> Self {
        Self { shared: self.shared.clone(), cancellation: self.cancellation.child_token() }
    }

    /// Ends all that the drivers started. A later flow starts them afresh.
    pub async fn shut_down(&self) {
        let drivers = self.shared.drivers.iter();
        join_all(drivers.map(|driver| tokio::time::timeout(CLOSING_TIME, contain(driver.shut_down())))).await;
    }

    pub(crate) fn driver(&self, platform: Platform) -> Option<&Arc<dyn Driver>> {
        self.shared.drivers.iter().find(|driver| driver.platform() == platform)
    }

    pub(crate) async fn emit(&self, event: Event) -> Result<(), String> {
        self.shared.reporters.send(event).await
    }

    pub(crate) fn next_flow_id(&self) -> usize {
        self.shared.flows_named.fetch_add(1, Ordering::Relaxed)
    }
}

impl EngineBuilder {
    /// Adds a driver, in place of any earlier one for its platform.
    pub fn driver(mut self, driver: impl Driver + 'static) -> Self {
        self.drivers.retain(|earlier| earlier.platform() != driver.platform());
        self.drivers.push(Arc::new(driver));
        self
    }

    /// Adds a reporter.
    pub fn reporter(mut self, reporter: impl Reporter + 'static) -> Self {
        self.reporters.push(Box::new(reporter));
        self
    }

    /// Replaces all options.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Sets [`Options::base_url`].
    pub fn base_url(mut self, url: impl Into<String>) -> Self {
        self.options.base_url = Some(url.into());
        self
    }

    /// Sets [`Options::platform`].
    pub fn platform(mut self, platform: Platform) -> Self {
        self.options.platform = Some(platform);
        self
    }

    /// Sets [`Options::timeout`].
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// Sets [`Options::retries`].
    pub fn retries(mut self, retries: u32) -> Self {
        self.options.retries = Some(retries);
        self
    }

    /// Sets [`Options::workers`].
    pub fn workers(mut self, workers: usize) -> Self {
        self.options.workers = Some(workers);
        self
    }

    /// Gives every flow a variable, which it reads as `${name}`.
    pub fn variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    /// Gives every flow a variable whose value is masked in all output.
    pub fn secret(self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let value = value.into();
        self.secrets.remember(&value);
        self.variable(name, value)
    }

    /// Builds the engine. Nothing is started until a flow needs it.
    pub fn build(self) -> Engine {
        let Self { drivers, reporters, options, variables, secrets } = self;
        let shared = Shared {
            drivers,
            options,
            variables,
            secrets,
            turns: Turns::default(),
            reporters: Reporters::new(reporters),
            flows_named: AtomicUsize::new(0),
        };
        Engine { shared: Arc::new(shared), cancellation: CancellationToken::new() }
    }
}
