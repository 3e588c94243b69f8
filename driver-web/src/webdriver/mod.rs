//! Firefox and remote browsers, over WebDriver.
//!
//! A [`Pool`] lends each session a browser of its own. fantoccini makes and ends that browser's WebDriver session.
//! Where the remote end offers BiDi, a flow runs over that in a new user context, and the browser is used again.
//! Elsewhere it runs over classic commands, and the browser is ended after it.

mod actions;
mod bidi;
mod browser;
mod capabilities;
mod classic;
mod client;
mod cookies;
mod gecko;
mod pool;
mod scripts;

use std::fmt;
use std::path::PathBuf;

pub(crate) use pool::Pool;
use serde_json::{Map, Value};

use crate::Web;

/// What a host can choose about the other end.
#[derive(Clone, Default)]
pub(crate) struct End {
    /// `None` for a Firefox that the driver starts.
    pub url: Option<String>,
    pub geckodriver: Option<PathBuf>,
    pub capabilities: Vec<Map<String, Value>>,
}

/// The address and the capabilities may hold a cloud's access key.
impl fmt::Debug for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.url.is_some() { "Remote" } else { "Firefox" })
    }
}

impl Web {
    /// Drives Firefox, through a geckodriver that it starts. [`Web::browser`] chooses which Firefox.
    pub fn firefox() -> Self {
        Self::over(End::default())
    }

    /// Drives the browsers of a WebDriver remote end: a Selenium Grid, a cloud, or a driver that is running.
    /// A name given to [`Web::browser`] is asked for as `browserName`.
    ///
    /// ```
    /// let on_windows = serde_json::json!({"platformName": "windows"}).as_object().cloned().unwrap_or_default();
    /// let web = driver_web::Web::remote("http://localhost:4444").browser("edge").capabilities(on_windows);
    /// ```
    pub fn remote(url: impl Into<String>) -> Self {
        Self::over(End { url: Some(url.into()), ..End::default() })
    }

    /// Adds WebDriver capabilities for [`Web::firefox`] or [`Web::remote`]. They are laid over the driver's own and
    /// any earlier ones: objects are merged, lists are joined, and other values replace what was there.
    pub fn capabilities(mut self, capabilities: Map<String, Value>) -> Self {
        self.settings.webdriver.iter_mut().for_each(|end| end.capabilities.push(capabilities.clone()));
        self
    }

    /// Has [`Web::firefox`] use the geckodriver at this path. It wins over `FLOW_GECKODRIVER` and `PATH`.
    pub fn geckodriver(mut self, path: impl Into<PathBuf>) -> Self {
        if let Some(end) = &mut self.settings.webdriver {
            end.geckodriver = Some(path.into());
        }
        self
    }

    fn over(end: End) -> Self {
        let mut web = Self::chromium();
        web.settings.webdriver = Some(end);
        web
    }
}
