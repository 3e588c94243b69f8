//! Where each driver is wired in.

use std::error::Error;

use clap::Args;
use driver_terminal::Terminal;
use flow_engine::{EngineBuilder, Settings};

use crate::browser::BrowserFlags;

#[derive(Args)]
pub struct DriverFlags {
    #[command(flatten)]
    pub browser: BrowserFlags,
    #[cfg(feature = "mobile")]
    #[command(flatten)]
    phones: crate::phones::PhoneFlags,
}

impl DriverFlags {
    /// Adds every driver. None starts anything until a flow needs it.
    pub fn add_to(&self, engine: EngineBuilder, settings: &Settings) -> Result<EngineBuilder, Box<dyn Error>> {
        #[cfg(feature = "mobile")]
        let engine = engine
            .driver(driver_mobile::Mobile::android(self.phones.over(settings, "android")?))
            .driver(driver_mobile::Mobile::ios(self.phones.over(settings, "ios")?));
        self.browser.add_to(engine.driver(Terminal::new()), settings)
    }
}
