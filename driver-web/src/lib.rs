//! Drives a browser for flow.

mod settings;

use std::path::PathBuf;

use flow_engine::driver::SessionOptions;
use flow_engine::{Driver, DriverError, Platform, Session, Viewport, async_trait};

pub use settings::Isolation;
use settings::Settings;

/// The driver for web pages.
#[derive(Debug)]
pub struct Web {
    settings: Settings,
}

impl Web {
    /// Drives the headless shell, Chromium, Chrome or Edge, whichever is found first.
    pub fn chromium() -> Self {
        Self { settings: Settings::default() }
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
}

#[async_trait]
impl Driver for Web {
    fn platform(&self) -> Platform {
        Platform::Web
    }

    async fn open(&self, _options: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Err(DriverError::Unsupported("this build can't open a browser".into()))
    }
}
