//! Drives Chromium, Chrome and Edge for flow; and over WebDriver, Firefox and remote browsers.
//!
//! A browser starts when it is first needed, and ends with the driver or its host.
//!
//! ```
//! use driver_web::{Isolation, Web};
//! use flow_engine::Viewport;
//!
//! let phone = Web::chromium().viewport(Viewport { width: 393, height: 852 }).isolation(Isolation::Context);
//! let engine = flow_engine::Engine::builder().driver(phone).build();
//! ```

mod cdp;
mod connection;
mod discover;
mod json;
mod keyboard;
mod page;
mod pool;
mod process;
mod script;
mod section;
mod session;
mod settings;
#[cfg(any(windows, feature = "webdriver"))]
mod socket;
mod support;
mod thread;
#[cfg(feature = "webdriver")]
mod webdriver;

use std::fmt;
use std::path::PathBuf;
use std::sync::OnceLock;

use flow_engine::driver::SessionOptions;
use flow_engine::syntax::Command;
use flow_engine::{Driver, DriverError, Platform, Session, Viewport, async_trait};

use pool::Pool;
pub use settings::Isolation;
use settings::Settings;

/// The driver for web pages.
pub struct Web {
    settings: Settings,
    pool: OnceLock<Result<Pool, DriverError>>,
}

impl Web {
    /// Drives the headless shell, Chromium, Chrome or Edge, whichever is found first, unless `FLOW_BROWSER` or
    /// `FLOW_WEBDRIVER` names another browser.
    pub fn chromium() -> Self {
        Self { settings: Settings::default(), pool: OnceLock::new() }
    }

    /// Uses the browser at this path, or of this name on `PATH`. It wins over `FLOW_BROWSER`.
    pub fn browser(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.browser = Some(path.into());
        self
    }

    /// Shows the browser's windows.
    pub fn headed(mut self, headed: bool) -> Self {
        self.settings.headed = headed;
        self
    }

    /// Adds to the browser's command line.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the user agent.
    pub fn user_agent(mut self, user_agent: impl Into<String>) -> Self {
        self.settings.user_agent = Some(user_agent.into());
        self
    }

    /// Sets the viewport of flows that name none. It is 1280 by 720 otherwise.
    pub fn viewport(mut self, viewport: Viewport) -> Self {
        self.settings.viewport = viewport;
        self
    }

    /// Sets how one flow is kept apart from the next.
    pub fn isolation(mut self, isolation: Isolation) -> Self {
        self.settings.isolation = isolation;
        self
    }

    /// Makes a page's timers take their real time. By default they run early when a step waits for nothing else.
    pub fn real_time(mut self, real_time: bool) -> Self {
        self.settings.real_time = real_time;
        self
    }

    fn pool(&self) -> Result<&Pool, DriverError> {
        self.pool.get_or_init(|| Pool::start(self.settings.clone())).as_ref().map_err(Clone::clone)
    }
}

impl fmt::Debug for Web {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Web").field(&self.settings).finish()
    }
}

#[async_trait]
impl Driver for Web {
    fn platform(&self) -> Platform {
        Platform::Web
    }

    fn supports(&self, command: &Command) -> Result<(), DriverError> {
        support::check(command)
    }

    fn warm_up(&self, sessions: usize) {
        if let Ok(pool) = self.pool() {
            pool.warm_up(sessions);
        }
    }

    async fn open(&self, options: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Ok(Box::new(session::Session::open(self.pool()?.lease(options).await?, options).await?))
    }

    async fn shut_down(&self) {
        if let Some(Ok(pool)) = self.pool.get() {
            pool.shut_down().await;
        }
    }
}
