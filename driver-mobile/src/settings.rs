//! What to run, where, and how to reach it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use flow_engine::action::Reset;
use flow_engine::event::Failure;
use flow_engine::{FailureKind, Fault};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::capabilities::is_build;

/// Where `appium` listens when it is started with no arguments.
const DEFAULT_SERVER: &str = "http://127.0.0.1:4723";
const DEFAULT_REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
/// The first session on an iOS device builds WebDriverAgent.
const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(600);

/// The settings of one platform: the `android` or `ios` section of the configuration.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The address of the Appium server, with its base path and, if need be, `user:key@`.
    pub appium: Option<String>,
    /// The user name for a server that asks for one.
    pub username: Option<String>,
    /// Its password or access key.
    pub access_key: Option<String>,
    /// The app's id, or the path or URL of a build to install.
    pub app: Option<String>,
    /// Given to the app at each start. `name=value` is an intent extra on Android, and `-name value` on iOS.
    pub launch_arguments: Vec<String>,
    /// Environment variables of an iOS app.
    pub launch_environment: BTreeMap<String, String>,
    /// The devices, each of which runs one flow at a time. With none, Appium chooses one.
    pub devices: Vec<Device>,
    /// Capabilities for every device. They win over the driver's own; `appium:` may be left off.
    pub capabilities: Map<String, Value>,
    /// How the app is reset before each flow: `relaunch`, `clear_data` (the default) or `reinstall`.
    #[serde(deserialize_with = "reset_by_name")]
    pub reset: Option<Reset>,
    /// How many milliseconds the server may take over a request.
    pub request_timeout: Option<u64>,
    /// How many milliseconds it may take to start a session or install a build.
    pub start_timeout: Option<u64>,
}

impl Settings {
    /// The `android` or `ios` section of a project's settings, with what the environment says laid over it:
    /// `FLOW_APPIUM`, `FLOW_APP`, `FLOW_DEVICE` (ids between commas), `FLOW_RESET`, `FLOW_LAUNCH_ARGS` (a JSON list),
    /// `FLOW_APPIUM_CAPABILITIES` (a JSON object), `APPIUM_USERNAME` and `APPIUM_ACCESS_KEY`.
    pub fn of(project: &flow_engine::Settings, section: &str) -> Result<Self, Box<Failure>> {
        let own = project.section::<Self>(section)?.unwrap_or_default().rooted_at(project.root());
        own.under(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn under(mut self, variable: impl Fn(&str) -> Option<String>) -> Result<Self, Box<Failure>> {
        let arguments: Vec<String> = json_in("FLOW_LAUNCH_ARGS", &variable, r#"["locale=de"]"#)?;
        self.launch_arguments.extend(arguments);
        let capabilities: Map<_, _> = json_in("FLOW_APPIUM_CAPABILITIES", &variable, r#"{"language": "de"}"#)?;
        self.capabilities.extend(capabilities);
        let reset = variable("FLOW_RESET").map(|name| name.parse::<Reset>()).transpose();
        let reset =
            reset.map_err(|error| Failure::of_file("FLOW_RESET", Fault::new(FailureKind::Flow, error.to_string())))?;
        let devices = variable("FLOW_DEVICE").map(|ids| ids.split(',').map(str::trim).map(Device::new).collect());
        Ok(Self {
            appium: variable("FLOW_APPIUM").or(self.appium),
            username: variable("APPIUM_USERNAME").or(self.username),
            access_key: variable("APPIUM_ACCESS_KEY").or(self.access_key),
            app: variable("FLOW_APP").or(self.app),
            devices: devices.unwrap_or(self.devices),
            reset: reset.or(self.reset),
            ..self
        })
    }

    /// Takes a build's relative path to start at this folder, as a configuration file means it, if the build is there.
    pub fn rooted_at(mut self, folder: &Path) -> Self {
        let build = self.app.as_deref().filter(|app| is_build(app)).map(|app| folder.join(app));
        self.app = build.filter(|path| path.exists()).map(|path| path.display().to_string()).or(self.app);
        self
    }

    pub(crate) fn server_of<'s>(&'s self, device: &'s Device) -> &'s str {
        device.appium.as_deref().or(self.appium.as_deref()).unwrap_or(DEFAULT_SERVER)
    }

    pub(crate) fn request_limit(&self) -> Duration {
        self.request_timeout.map_or(DEFAULT_REQUEST_TIMEOUT, Duration::from_millis)
    }

    pub(crate) fn start_limit(&self) -> Duration {
        self.start_timeout.map_or(DEFAULT_START_TIMEOUT, Duration::from_millis)
    }
}

/// The value is left out of an error, as it may hold a key.
fn json_in<T: DeserializeOwned + Default>(
    name: &str,
    variable: impl Fn(&str) -> Option<String>,
    example: &str,
) -> Result<T, Box<Failure>> {
    let read = variable(name).map_or_else(|| Ok(T::default()), |json| serde_json::from_str(&json));
    read.map_err(|_| {
        Failure::of_file(name, Fault::new(FailureKind::Flow, format!("expected JSON such as {example}"))).into()
    })
}

/// Addresses and capabilities may hold keys, so they are left out.
impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings").field("app", &self.app).field("reset", &self.reset).finish_non_exhaustive()
    }
}

/// One phone, emulator or Simulator. In the configuration it is a map of these fields, or just the `udid`.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "DeviceEntry")]
#[non_exhaustive]
pub struct Device {
    /// Its id, as `adb devices` or `xcrun simctl list` shows it.
    pub udid: Option<String>,
    /// Its own Appium server, where that is not the common one.
    pub appium: Option<String>,
    /// Its own capabilities, which win over the common ones.
    pub capabilities: Map<String, Value>,
}

impl Device {
    /// The device with this id.
    pub fn new(udid: impl Into<String>) -> Self {
        Self { udid: Some(udid.into()), ..Self::default() }
    }
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a device's id, or a map of `udid`, `appium` and `capabilities`")]
enum DeviceEntry {
    Udid(String),
    Fields {
        udid: Option<String>,
        appium: Option<String>,
        #[serde(default)]
        capabilities: Map<String, Value>,
    },
}

impl From<DeviceEntry> for Device {
    fn from(entry: DeviceEntry) -> Self {
        match entry {
            DeviceEntry::Udid(udid) => Self::new(udid),
            DeviceEntry::Fields { udid, appium, capabilities } => Self { udid, appium, capabilities },
        }
    }
}

fn reset_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Reset>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_wins_over_the_section() {
        let section = Settings { app: Some("a".into()), appium: Some("b".into()), ..Settings::default() };
        let under = |name: &str, value: &str| section.clone().under(|asked| (asked == name).then(|| value.into()));
        let settings = under("FLOW_APP", "c").unwrap();
        assert_eq!((settings.app.as_deref(), settings.appium.as_deref()), (Some("c"), Some("b")));
        assert_eq!(under("FLOW_DEVICE", "one, two").unwrap().devices[1].udid.as_deref(), Some("two"));
        assert!(under("FLOW_RESET", "wipe").unwrap_err().message.contains("reinstall"));
        assert_eq!(under("FLOW_LAUNCH_ARGS", r#"["city=New York"]"#).unwrap().launch_arguments, ["city=New York"]);
        assert_eq!(under("FLOW_APPIUM_CAPABILITIES", r#"{"noReset": true}"#).unwrap().capabilities["noReset"], true);
        assert!(under("FLOW_APPIUM_CAPABILITIES", "noReset").unwrap_err().message.contains("JSON"));
    }
}
