//! The flags that say where sessions are opened.

use clap::Args;
use flow_engine::{Options, Platform, Viewport};

#[derive(Args)]
pub struct PlaceFlags {
    /// Opened when the browser is first needed, and the base of relative addresses
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// One of the settings' environments
    #[arg(long = "env", value_name = "NAME")]
    pub environment: Option<String>,
    /// The platform, where a flow names none: web, android, ios or terminal
    #[arg(long)]
    pub platform: Option<Platform>,
    /// The viewport, where a flow names none, such as 1280x720
    #[arg(long, value_name = "SIZE")]
    pub viewport: Option<Viewport>,
}

impl PlaceFlags {
    pub fn over(&self, options: Options) -> Options {
        let (base_url, environment) = (self.base_url.clone(), self.environment.clone());
        Options { base_url, environment, platform: self.platform, viewport: self.viewport, ..options }
    }
}
