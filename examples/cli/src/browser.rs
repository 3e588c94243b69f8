//! The flags of the web driver.

use std::error::Error;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use driver_web::Web;
use flow_engine::{EngineBuilder, Settings};

#[derive(Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserFlags {
    /// The browser to start: a path, or a name on PATH such as firefox. With --webdriver, the one to ask for
    #[arg(long, value_name = "PATH", env = "FLOW_BROWSER")]
    browser: Option<PathBuf>,
    #[cfg(feature = "webdriver")]
    #[command(flatten)]
    webdriver: crate::webdriver::WebDriverFlags,
    /// Show the browser's window
    #[arg(long, env = "FLOW_HEADED", value_parser = clap::builder::FalseyValueParser::new())]
    headed: bool,
    /// How one flow is kept apart from the next [default: wipe]
    #[arg(long, value_enum, value_name = "WAY", env = "FLOW_ISOLATION", ignore_case = true)]
    isolation: Option<Isolation>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Isolation {
    /// A warm tab is wiped and used again
    Wipe,
    /// Each flow gets a new browser context
    Context,
}

impl BrowserFlags {
    pub fn add_to(&self, engine: EngineBuilder, settings: &Settings) -> Result<EngineBuilder, Box<dyn Error>> {
        let web = Web::from_settings(settings)?;
        #[cfg(feature = "webdriver")]
        let web = self.webdriver.over(web);
        let web = self.browser.iter().filter(|path| !path.as_os_str().is_empty()).fold(web, Web::browser);
        let web = if self.headed { web.headed(true) } else { web };
        let web = match self.isolation {
            Some(Isolation::Wipe) => web.isolation(driver_web::Isolation::Wipe),
            Some(Isolation::Context) => web.isolation(driver_web::Isolation::Context),
            None => web,
        };
        let named = web.named();
        Ok(named.into_iter().fold(engine.driver(web), |engine, (name, web)| engine.browser(name, web)))
    }

    /// Whether a person can see the browser.
    pub fn is_headed(&self, settings: &Settings) -> bool {
        self.headed || settings.section("browser.headless") == Ok(Some(false))
    }
}
