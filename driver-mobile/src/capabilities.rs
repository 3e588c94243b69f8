//! Turns settings into the capabilities of a new Appium session.

use std::path::Path;

use flow_engine::DriverError;
use serde_json::{Map, Value, json};

use crate::Os;
use crate::settings::{Device, Settings};

/// The capabilities that WebDriver defines, which take no vendor prefix.
const STANDARD: [&str; 11] = [
    "platformName",
    "browserName",
    "browserVersion",
    "acceptInsecureCerts",
    "pageLoadStrategy",
    "proxy",
    "setWindowRect",
    "timeouts",
    "strictFileInteractability",
    "unhandledPromptBehavior",
    "webSocketUrl",
];
const BUILD: &str = "appium:app";

/// All that is asked of one device's session.
#[derive(Clone)]
pub(crate) struct Capabilities {
    os: Os,
    pub all: Map<String, Value>,
}

impl Capabilities {
    /// `index` is the device's place in the list. A server on this machine can only install this machine's files.
    pub fn new(
        os: Os,
        settings: &Settings,
        (index, device): (usize, &Device),
        server_is_local: bool,
    ) -> Result<Self, DriverError> {
        let mut chosen = Self { os, all: Map::new() };
        for (name, value) in settings.capabilities.iter().chain(&device.capabilities) {
            let prefix = if name.contains(':') || STANDARD.contains(&name.as_str()) { "" } else { "appium:" };
            chosen.all.insert(format!("{prefix}{name}"), value.clone());
        }
        if let Some(udid) = &device.udid {
            chosen.all.insert("appium:udid".into(), json!(udid));
        }
        if let Some(app) = &settings.app {
            chosen.all.insert(if is_build(app) { BUILD } else { os.id_capability() }.into(), json!(app));
        }
        chosen.check(settings, server_is_local)?;
        for (name, value) in chosen.defaults(index) {
            chosen.all.entry(name).or_insert(value);
        }
        Ok(chosen)
    }

    fn check(&mut self, settings: &Settings, server_is_local: bool) -> Result<(), DriverError> {
        let os = self.os;
        let refuse = |reason: String| Err(DriverError::Failed(reason));
        if self.all.get("goog:chromeOptions").is_some_and(|options| !options.is_object()) {
            return refuse("the capability goog:chromeOptions must be a map".into());
        }
        if os == Os::Android && !settings.launch_environment.is_empty() {
            return refuse("an Android app takes no launch environment; use launch arguments".into());
        }
        let Some(build) = self.build() else {
            return match self.app_id() {
                Some(_) => Ok(()),
                None => refuse(format!("no {os} app is named: give its id or its build as `app` (--app)")),
            };
        };
        let foreign: &[&str] = if os == Os::Android { &[".ipa", ".app"] } else { &[".apk", ".apks", ".aab"] };
        if foreign.iter().any(|ending| build.ends_with(ending)) {
            return refuse(format!("the build {build} is not one for {os}"));
        }
        match std::path::absolute(build).ok().filter(|path| path.exists()) {
            Some(path) => self.all[BUILD] = json!(path.to_string_lossy()),
            None if server_is_local && !is_address(build) => return refuse(format!("the build {build} is missing")),
            None => {}
        }
        Ok(())
    }

    fn defaults(&self, index: usize) -> Vec<(String, Value)> {
        let mut defaults = match self.os {
            // By default each source waits 10 s for a screen that never rests. Stillness is judged here instead.
            Os::Android => {
                vec![("automationName", json!("UiAutomator2")), ("settings[waitForIdleTimeout]", json!(100))]
            }
            Os::Ios => vec![
                ("automationName", json!("XCUITest")),
                ("settings[respectSystemAlerts]", json!(true)),
                ("settings[snapshotMaxDepth]", json!(60)),
                ("wdaLocalPort", json!(8100 + index)),
                ("mjpegServerPort", json!(9100 + index)),
            ],
        };
        defaults.push(("newCommandTimeout", json!(600)));
        if self.build().is_some() {
            // Appium otherwise keeps an installed build of the same version, and the run would test old code.
            defaults.push(("enforceAppInstall", json!(true)));
        } else {
            defaults.extend([("noReset", json!(true)), ("autoLaunch", json!(false))]);
        }
        let prefixed = defaults.into_iter().map(|(name, value)| (format!("appium:{name}"), value));
        prefixed.chain([("platformName".into(), json!(self.os.to_string()))]).collect()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.all.get(name)?.as_str()
    }

    pub fn build(&self) -> Option<&str> {
        self.text(BUILD)
    }

    pub fn app_id(&self) -> Option<&str> {
        self.text(self.os.id_capability())
    }
}

/// `com.example.app` is an id, and `Example.app` a build.
pub(crate) fn is_build(app: &str) -> bool {
    let packed = [".apk", ".apks", ".aab", ".ipa", ".zip"].iter().any(|ending| app.ends_with(ending));
    let bundle = app.strip_suffix(".app").is_some_and(|stem| !stem.contains('.') || Path::new(app).exists());
    packed || bundle || app.contains(['/', '\\', ':'])
}

/// A URL, or a device cloud's name for an upload, such as `storage:filename=a.apk`. One letter is a Windows drive.
fn is_address(build: &str) -> bool {
    url::Url::parse(build).is_ok_and(|url| url.scheme().len() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_told_from_builds() {
        for id in ["com.acme.app", "com.acme.notes", "Notes"] {
            assert!(!is_build(id), "{id}");
        }
        for build in ["Notes.app", "notes.apk", "out/com.acme.app", "bs://1f3", "https://ci.test/n", "C:\\n.ipa"] {
            assert!(is_build(build), "{build}");
        }
    }
}
