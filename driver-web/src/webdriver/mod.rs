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
use std::path::{Path, PathBuf};

pub(crate) use pool::Pool;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Web;
use crate::settings::{Settings, variable};

const FIREFOX: &str = "firefox";

/// What a host can choose about the other end.
#[derive(Clone, Default)]
pub(crate) struct End {
    /// `None` for a browser that the driver starts.
    url: Option<String>,
    /// The browser is Firefox, whatever its file is named.
    is_firefox: bool,
    geckodriver: Option<PathBuf>,
    /// The capabilities of the settings, of the environment and of the host. Each wins over those before it.
    of_settings: Map<String, Value>,
    of_environment: Option<String>,
    of_host: Vec<Map<String, Value>>,
}

/// The `browser.webdriver` section.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Section {
    url: Option<String>,
    capabilities: Map<String, Value>,
    geckodriver: Option<PathBuf>,
}

impl End {
    pub fn of_environment() -> Self {
        Self {
            url: variable("FLOW_WEBDRIVER"),
            geckodriver: variable(gecko::VARIABLE).map(PathBuf::from),
            of_environment: variable("FLOW_CAPABILITIES"),
            ..Self::default()
        }
    }

    /// Takes from the settings what is still open.
    pub fn or(self, section: Section, project: &flow_engine::Settings) -> Self {
        Self {
            url: self.url.or(section.url.filter(|url| !url.is_empty())),
            geckodriver: self.geckodriver.or(section.geckodriver.map(|path| project.resolve(path))),
            of_settings: section.capabilities,
            ..self
        }
    }
}

/// Whether the browser is remote or is Firefox.
pub(crate) fn is_needed(settings: &Settings) -> bool {
    let file = settings.browser.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    settings.webdriver.url.is_some() || settings.webdriver.is_firefox || file.to_lowercase().contains(FIREFOX)
}

/// The address and the capabilities may hold a cloud's access key.
impl fmt::Debug for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.url.is_some() { "Remote" } else { "Local" })
    }
}

impl Web {
    /// Drives Firefox, through a geckodriver that it starts. [`Web::browser`] chooses which Firefox.
    pub fn firefox() -> Self {
        let mut web = Self::chromium().browser(FIREFOX);
        web.settings.webdriver.is_firefox = true;
        web
    }

    /// Drives the browsers of a WebDriver remote end: a Selenium Grid, a cloud, or a driver that is running.
    /// A name given to [`Web::browser`] is asked for as `browserName`.
    ///
    /// ```
    /// let on_windows = serde_json::json!({"platformName": "windows"}).as_object().cloned().unwrap_or_default();
    /// let web = driver_web::Web::remote("http://localhost:4444").browser("edge").capabilities(on_windows);
    /// ```
    pub fn remote(url: impl Into<String>) -> Self {
        Self::chromium().webdriver(url)
    }

    /// Takes the browser from this remote end, as [`Web::remote`] does. It wins over `FLOW_WEBDRIVER`.
    pub fn webdriver(mut self, url: impl Into<String>) -> Self {
        self.settings.webdriver.url = Some(url.into());
        self
    }

    /// Adds WebDriver capabilities for Firefox or a remote end. They are laid over the driver's own, those of
    /// `FLOW_CAPABILITIES` and any earlier ones: objects are merged, lists are joined, and other values replace what
    /// was there.
    pub fn capabilities(mut self, capabilities: Map<String, Value>) -> Self {
        self.settings.webdriver.of_host.push(capabilities);
        self
    }

    /// Drives Firefox through the geckodriver at this path. It wins over `FLOW_GECKODRIVER` and `PATH`.
    pub fn geckodriver(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.webdriver.geckodriver = Some(path.into());
        self
    }
}
