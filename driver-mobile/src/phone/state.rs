//! The state of the device. What a flow changes is put back before the next, but for the location.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base64::prelude::*;
use flow_engine::DriverError;
use flow_engine::action::DeviceState;
use serde_json::{Value, json};

use super::{Location, Phone, if_able};
use crate::appium::Refusal;
use crate::{Os, facets};

const ORIENTATION: &str = "appium/device/orientation";
const MEDIA: [&str; 10] = ["jpg", "jpeg", "png", "gif", "heic", "webp", "bmp", "mp4", "mov", "m4v"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Facet {
    Appearance,
    Network,
    Orientation,
}

#[derive(Default)]
pub(super) struct Changes {
    /// How each facet was before a flow first changed it.
    originals: BTreeMap<Facet, Value>,
    /// The iOS permissions that were set or asked for.
    services: BTreeSet<String>,
    location: Option<Location>,
}

impl Changes {
    /// The answer to an iOS permission alert outlasts the app's data.
    pub fn note_alert(&mut self, os: Os, message: &str) {
        if os == Os::Ios {
            let words = message.split(|letter: char| !letter.is_alphabetic());
            self.services.extend(words.filter_map(|word| facets::permission_names(os, word).ok()).flatten());
        }
    }
}

impl Phone {
    pub(super) async fn set_state(&mut self, state: DeviceState<String>) -> Result<(), DriverError> {
        facets::check_state(self.os, &state)?;
        let (facet, value) = match state {
            DeviceState::DarkMode(true) => (Facet::Appearance, json!(self.os.pick("yes", "dark"))),
            DeviceState::DarkMode(false) => (Facet::Appearance, json!(self.os.pick("no", "light"))),
            DeviceState::Landscape(on) => (Facet::Orientation, json!(if on { "LANDSCAPE" } else { "PORTRAIT" })),
            DeviceState::AirplaneMode(on) => (Facet::Network, json!({ "airplaneMode": on })),
            DeviceState::Wifi(on) => (Facet::Network, json!({ "wifi": on })),
            DeviceState::Offline(off) => (Facet::Network, json!({ "wifi": !off, "data": !off })),
            DeviceState::Clipboard(text) => return Ok(self.set_clipboard(&text).await?),
            DeviceState::Permission(name, grant) => return self.set_permission(&name, grant).await,
            DeviceState::Location { latitude, longitude } => {
                self.move_to((latitude, longitude)).await?;
                *self.suite.location() = self.changes.location;
                return Ok(());
            }
            DeviceState::Viewport(_) => return Ok(()),
        };
        if !self.changes.originals.contains_key(&facet) {
            let original = self.read_facet(facet).await?;
            self.changes.originals.insert(facet, original);
        }
        self.write_facet(facet, &value).await?;
        // Some emulators take the command and do nothing.
        if let Some(wanted) = value.as_object() {
            let actual = self.read_facet(facet).await?;
            if let Some((service, _)) = wanted.iter().find(|&(service, on)| actual[service] != *on) {
                return facets::lacks(format!("this device does not let {service} be switched"));
            }
        }
        Ok(())
    }

    async fn read_facet(&self, facet: Facet) -> Result<Value, Refusal> {
        match (facet, self.os) {
            (Facet::Appearance, Os::Android) => self.appium.mobile("getUiMode", json!({ "mode": "night" })).await,
            (Facet::Appearance, Os::Ios) => {
                let is_dark = self.appium.mobile("getAppearance", json!({})).await?["style"] == "dark";
                Ok(json!(if is_dark { "dark" } else { "light" }))
            }
            (Facet::Network, _) => self.appium.mobile("getConnectivity", json!({})).await,
            (Facet::Orientation, _) => self.appium.get(ORIENTATION).await,
        }
    }

    async fn write_facet(&mut self, facet: Facet, value: &Value) -> Result<Value, Refusal> {
        match (facet, self.os) {
            (Facet::Appearance, Os::Android) => {
                self.command("setUiMode", json!({ "mode": "night", "value": value })).await
            }
            (Facet::Appearance, Os::Ios) => self.command("setAppearance", json!({ "style": value })).await,
            (Facet::Network, _) => self.command("setConnectivity", value.clone()).await,
            (Facet::Orientation, _) => self.send(ORIENTATION, json!({ "orientation": value })).await,
        }
    }

    async fn set_clipboard(&mut self, text: &str) -> Result<(), Refusal> {
        let content = json!({ "content": BASE64_STANDARD.encode(text), "contentType": "plaintext" });
        self.command("setClipboard", content).await.map(drop)
    }

    async fn move_to(&mut self, (latitude, longitude): Location) -> Result<(), Refusal> {
        let command = self.os.pick("setGeolocation", "setSimulatedLocation");
        self.command(command, json!({ "latitude": latitude, "longitude": longitude })).await?;
        self.changes.location = Some((latitude, longitude));
        Ok(())
    }

    /// The location lasts for the suite, whichever device a flow gets.
    pub(super) async fn follow_suite_location(&mut self) -> Result<(), Refusal> {
        let location = *self.suite.location();
        match location {
            Some(location) if self.changes.location != Some(location) => self.move_to(location).await,
            _ => Ok(()),
        }
    }

    async fn set_permission(&mut self, name: &str, grant: bool) -> Result<(), DriverError> {
        let mut names = facets::permission_names(self.os, name)?;
        if self.os == Os::Ios {
            self.set_services(&names, if grant { "yes" } else { "no" }).await?;
            self.changes.services.extend(names);
        } else {
            let app = self.app.id.clone();
            let asked = self.appium.mobile("getPermissions", json!({ "type": "requested", "appPackage": app })).await?;
            names.retain(|name| asked.as_array().is_some_and(|asked| asked.iter().any(|each| each == name)));
            if names.is_empty() {
                return Err(DriverError::Invalid(format!("the app {app} does not declare the permission {name:?}")));
            }
            let action = if grant { "grant" } else { "revoke" };
            self.command("changePermissions", json!({ "permissions": names, "action": action, "appPackage": app }))
                .await?;
        }
        self.revive_app().await
    }

    async fn set_services(&mut self, services: &[String], status: &str) -> Result<Value, Refusal> {
        let access: BTreeMap<_, _> = services.iter().map(|service| (service, status)).collect();
        self.command("setPermission", json!({ "bundleId": self.app.id, "access": access })).await
    }

    /// On Android, permissions and keys go with an app's data. A real iPhone takes none of these commands.
    pub(super) async fn clear_what_ios_keeps(&mut self) -> Result<(), Refusal> {
        if self.os == Os::Ios {
            if_able(self.command("clearKeychains", json!({})).await)?;
            if_able(self.set_services(&["all".into(), "location".into()], "unset").await)?;
            // "all" leaves some out, and older drivers don't know it.
            for service in std::mem::take(&mut self.changes.services) {
                if_able(self.set_services(&[service], "unset").await)?;
            }
        }
        Ok(())
    }

    pub(super) async fn restore_device(&mut self) -> Result<(), Refusal> {
        self.restore_facets().await?;
        // The app may have copied something, too.
        if_able(self.set_clipboard("").await).map(drop)
    }

    async fn restore_facets(&mut self) -> Result<(), Refusal> {
        while let Some((facet, original)) = self.changes.originals.pop_first() {
            let restored = self.write_facet(facet, &original).await;
            restored
                .map_err(|refusal| refusal.context("what the last flow changed on the device can't be put back"))?;
        }
        Ok(())
    }

    /// Leaves the device as the run found it, as far as it allows.
    pub async fn leave(&mut self) {
        let _ = self.restore_facets().await;
        if self.changes.location.take().is_some() {
            let _ = self.command(self.os.pick("resetGeolocation", "resetSimulatedLocation"), json!({})).await;
        }
    }

    /// Pictures and films go to the gallery; other files to Downloads, or on iOS to the app's documents.
    pub(super) async fn push_file(&mut self, path: &Path) -> Result<(), DriverError> {
        let unreadable = |error| DriverError::Invalid(format!("{} can't be read: {error}", path.display()));
        let payload = BASE64_STANDARD.encode(tokio::fs::read(path).await.map_err(unreadable)?);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_media =
            path.extension().is_some_and(|ending| MEDIA.iter().any(|media| ending.eq_ignore_ascii_case(media)));
        // A Simulator's id is a UUID, and no iPhone's is.
        let is_iphone = self.appium.link.granted("udid").is_some_and(|udid| udid.matches('-').count() < 4);
        let folder = match self.os {
            Os::Android => if is_media { "/sdcard/Pictures/" } else { "/sdcard/Download/" }.to_owned(),
            Os::Ios if is_media => String::new(),
            Os::Ios if is_iphone => format!("@{}:documents/", self.app.id),
            Os::Ios => format!("@{}:data/Documents/", self.app.id),
        };
        let pushed =
            self.command("pushFile", json!({ "remotePath": format!("{folder}{name}"), "payload": payload })).await;
        pushed.map_err(|refusal| refusal.context(format!("{name} can't be put on the device")))?;
        Ok(())
    }
}
