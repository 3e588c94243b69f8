//! Where each driver is wired in: its flags, and one function that builds it.

use std::error::Error;
use std::path::PathBuf;

use clap::Args;
use driver_terminal::Terminal;
use driver_web::Web;
use flow_engine::EngineBuilder;

#[derive(Args, Default)]
#[command(next_help_heading = "Drivers")]
pub struct DriverFlags {
    /// The browser to start: a path, or a name on PATH
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Show the browser's window
    #[arg(long)]
    headed: bool,
    #[cfg(feature = "mobile")]
    #[command(flatten)]
    phones: crate::phones::PhoneFlags,
}

impl DriverFlags {
    /// Adds every driver. None starts anything until a flow needs it.
    pub fn add_to(&self, engine: EngineBuilder) -> Result<EngineBuilder, Box<dyn Error>> {
        #[cfg(feature = "mobile")]
        let engine = engine
            .driver(driver_mobile::Mobile::android(self.phones.over(Default::default())))
            .driver(driver_mobile::Mobile::ios(self.phones.over(Default::default())));
        Ok(engine.driver(self.web()).driver(Terminal::new()))
    }

    fn web(&self) -> Web {
        let web = Web::chromium().headed(self.headed);
        match &self.browser {
            Some(path) => web.browser(path),
            None => web,
        }
    }
}
