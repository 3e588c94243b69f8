//! The flags and the settings of Firefox and of remote browsers.

use std::path::PathBuf;

use clap::Args;
use driver_web::Web;
use flow_engine::Settings;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Args)]
pub struct WebDriverFlags {
    /// Use the browsers of this WebDriver remote end, such as a Selenium Grid
    #[arg(long, value_name = "URL", env = "FLOW_WEBDRIVER", hide_env_values = true)]
    webdriver: Option<String>,
    /// WebDriver capabilities for Firefox or the remote end, as a JSON object (repeatable)
    #[arg(long, value_name = "JSON", env = "FLOW_CAPABILITIES", hide_env_values = true, value_parser = object)]
    capabilities: Vec<Map<String, Value>>,
}

/// The `browser.webdriver` section.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Section {
    url: Option<String>,
    capabilities: Map<String, Value>,
    geckodriver: Option<PathBuf>,
}

impl WebDriverFlags {
    /// The driver for a remote end, if there is one, or else for a `program` that is Firefox.
    pub fn web(&self, section: Option<&Section>, program: Option<&PathBuf>, settings: &Settings) -> Option<Web> {
        let Section { url, capabilities, geckodriver } = section.cloned().unwrap_or_default();
        let file = program.and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy();
        let web = match self.webdriver.clone().or(url).filter(|url| !url.is_empty()) {
            Some(url) => Web::remote(url),
            None if file.to_lowercase().contains("firefox") => Web::firefox(),
            None => return None,
        };
        let web = geckodriver.map(|path| settings.resolve(path)).into_iter().fold(web, Web::geckodriver);
        Some(self.capabilities.iter().cloned().fold(web.capabilities(capabilities), Web::capabilities))
    }
}

fn object(json: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(json)
        .map_err(|error| format!(r#"write an object such as {{"platformName": "linux"}} ({error})"#))
}
