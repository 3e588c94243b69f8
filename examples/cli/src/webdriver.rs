//! The flags of Firefox and of remote browsers.

use clap::Args;
use driver_web::Web;
use serde_json::{Map, Value};

#[derive(Args)]
pub struct WebDriverFlags {
    /// Use the browsers of this WebDriver remote end, such as a Selenium Grid [env: FLOW_WEBDRIVER]
    #[arg(long, value_name = "URL")]
    webdriver: Option<String>,
    /// WebDriver capabilities for Firefox or the remote end, as a JSON object (repeatable) [env: FLOW_CAPABILITIES]
    #[arg(long, value_name = "JSON", value_parser = object)]
    capabilities: Vec<Map<String, Value>>,
}

impl WebDriverFlags {
    pub fn over(&self, web: Web) -> Web {
        let web = self.webdriver.iter().filter(|url| !url.is_empty()).fold(web, Web::webdriver);
        self.capabilities.iter().cloned().fold(web, Web::capabilities)
    }
}

fn object(json: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(json)
        .map_err(|error| format!(r#"write an object such as {{"platformName": "linux"}} ({error})"#))
}
