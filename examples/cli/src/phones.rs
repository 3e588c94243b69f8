//! The flags of the Android and iOS drivers.

use clap::Args;
use driver_mobile::{Device, Settings};
use flow_engine::action::Reset;
use serde_json::Value;

#[derive(Args, Default)]
#[command(next_help_heading = "Phones")]
pub struct PhoneFlags {
    /// The Appium server [default: http://127.0.0.1:4723]; it is given APPIUM_USERNAME and APPIUM_ACCESS_KEY
    #[arg(long, value_name = "URL")]
    appium: Option<String>,
    /// The app's id, or a build to install
    #[arg(long, value_name = "ID|BUILD")]
    app: Option<String>,
    /// An argument for each start of the app, such as locale=de (repeatable)
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    launch_arg: Vec<String>,
    /// A device's id; each runs one flow at a time (repeatable)
    #[arg(long, value_name = "UDID", value_delimiter = ',')]
    device: Vec<String>,
    /// An Appium capability; the value is JSON, or else text (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = capability)]
    capability: Vec<(String, Value)>,
    /// How the app is reset before each flow: relaunch, clear_data or reinstall [default: clear_data]
    #[arg(long, value_name = "WAY")]
    reset: Option<Reset>,
}

impl PhoneFlags {
    /// A platform's section of the settings, with what the flags and the environment say laid over it.
    pub fn over(&self, all: &flow_engine::Settings, section: &str) -> Result<Settings, Box<dyn std::error::Error>> {
        let mut settings = Settings::of(all, section)?;
        settings.appium = self.appium.clone().or(settings.appium);
        settings.app = self.app.clone().or(settings.app);
        settings.reset = self.reset.or(settings.reset);
        settings.launch_arguments.extend(self.launch_arg.iter().cloned());
        settings.capabilities.extend(self.capability.iter().cloned());
        if !self.device.is_empty() {
            settings.devices = self.device.iter().map(Device::new).collect();
        }
        Ok(settings)
    }
}

/// A version such as 17.0 stays text, as Appium wants it.
fn capability(pair: &str) -> Result<(String, Value), String> {
    let (name, value) = pair.split_once('=').ok_or("write it as NAME=VALUE")?;
    let json = serde_json::from_str(value).ok().filter(|_| !name.ends_with("Version"));
    Ok((name.to_owned(), json.unwrap_or_else(|| value.into())))
}
