//! Changes what pages are told of the device, and the cookies that they are sent.

use flow_engine::action::DeviceState;
use flow_engine::{DriverError, Viewport};
use futures::future::try_join_all;
use serde_json::{Value, json};

use super::connection::Failure;
use super::context::{VIEWPORT, metrics};
use super::session::Session;
use super::{list, queries};
use crate::support;

pub(super) const INIT_SCRIPT: &str = "Page.addScriptToEvaluateOnNewDocument";
const MEDIA: &str = "Emulation.setEmulatedMedia";

/// The browser's names for the permissions that flows call something else.
const PERMISSIONS: [(&str, &str); 7] = [
    ("location", "geolocation"),
    ("gps", "geolocation"),
    ("notification", "notifications"),
    ("push notifications", "notifications"),
    ("mic", "microphone"),
    ("webcam", "camera"),
    ("clipboard", "clipboard-read"),
];

/// Takes the browser's refusal for a fault of the step.
pub(super) fn invalid(what: &str) -> impl Fn(Failure) -> DriverError {
    move |failure| match failure {
        Failure::Refused(words) => DriverError::Invalid(format!("{what}: {words}")),
        failure => failure.into(),
    }
}

impl Session {
    pub(super) async fn set_device(&mut self, state: DeviceState<String>) -> Result<(), DriverError> {
        match state {
            DeviceState::DarkMode(dark) => {
                self.emulate_media("prefers-color-scheme", if dark { "dark" } else { "light" }).await
            }
            DeviceState::Location { latitude, longitude } => {
                self.set_permission("geolocation", true).await?;
                self.set_location(json!({"latitude": latitude, "longitude": longitude, "accuracy": 1})).await
            }
            DeviceState::Permission(name, granted) => self.set_permission(&name, granted).await,
            DeviceState::Clipboard(text) => queries::write_clipboard(&self.tab()?, &text).await,
            DeviceState::Offline(offline) => {
                let conditions =
                    json!({"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1});
                self.emulate("Network.emulateNetworkConditions", conditions).await
            }
            DeviceState::Viewport(viewport) => self.emulate(VIEWPORT, metrics(viewport)).await,
            DeviceState::Landscape(landscape) => {
                let Viewport { width: a, height: b } = self.viewport();
                let (width, height) = if landscape { (a.max(b), a.min(b)) } else { (a.min(b), a.max(b)) };
                self.emulate(VIEWPORT, metrics(Viewport { width, height })).await
            }
            DeviceState::AirplaneMode(_) | DeviceState::Wifi(_) => Err(support::radio()),
        }
    }

    pub(super) fn viewport(&self) -> Viewport {
        let now = self.emulated(VIEWPORT).unwrap_or_else(|| metrics(self.lease.context.setup.viewport));
        let [width, height] = ["width", "height"].map(|side| now[side].as_u64().unwrap_or_default() as u32);
        Viewport { width, height }
    }

    fn emulated(&self, method: &str) -> Option<Value> {
        self.lease.context.state().overrides.iter().find(|(set, _)| *set == method).map(|(_, params)| params.clone())
    }

    /// Sends a command to every tab, and to each that opens later.
    pub(super) async fn emulate(&mut self, method: &'static str, params: Value) -> Result<(), DriverError> {
        let context = &self.lease.context;
        let replies: Vec<_> = {
            let mut state = context.state();
            state.traces.doubt = true;
            state.overrides.retain(|(set, _)| *set != method || method == INIT_SCRIPT);
            state.overrides.push((method, params.clone()));
            state.tabs.iter().map(|tab| context.connection.call(&tab.session, method, &params)).collect()
        };
        try_join_all(replies).await.map(drop).map_err(invalid("the browser can't be set so"))
    }

    /// Sets one media feature and keeps the others; the feature `media` is the type. An empty value unsets it.
    pub(super) async fn emulate_media(&mut self, feature: &str, value: &str) -> Result<(), DriverError> {
        let mut params = self.emulated(MEDIA).unwrap_or_else(|| json!({}));
        if feature == "media" {
            params["media"] = value.into();
        } else {
            let others = list(&params["features"]).iter().filter(|set| set["name"] != feature).cloned();
            params["features"] = others.chain([json!({"name": feature, "value": value})]).collect();
        }
        self.emulate(MEDIA, params).await
    }

    pub(super) async fn set_location(&mut self, position: Value) -> Result<(), DriverError> {
        self.emulate("Emulation.setGeolocationOverride", position).await
    }

    pub(super) async fn set_permission(&mut self, name: &str, granted: bool) -> Result<(), DriverError> {
        let lower = name.to_lowercase();
        let known = PERMISSIONS.iter().find(|(word, _)| *word == lower).map_or(lower.as_str(), |(_, known)| known);
        self.lease.context.state().traces.doubt = true;
        let params = json!({"permission": {"name": known}, "setting": if granted { "granted" } else { "denied" }});
        self.lease.context.call("Browser.setPermission", params).await.map(drop).map_err(|failure| match failure {
            Failure::Refused(_) => support::lacks(&format!(
                "permission \"{name}\"; it has camera, microphone, location, notifications and clipboard, among others"
            )),
            failure => failure.into(),
        })
    }

    pub(super) async fn set_cookie(&mut self, name: &str, value: &str) -> Result<(), DriverError> {
        let url = self.tab()?.url().await?;
        if !url.starts_with("http") {
            return Err(DriverError::Invalid("a cookie needs a site: go to a page first".into()));
        }
        self.add_cookies(json!([{"name": name, "value": value, "url": url, "path": "/"}])).await
    }

    pub(super) async fn add_cookies(&mut self, cookies: Value) -> Result<(), DriverError> {
        let set = self.lease.context.call("Storage.setCookies", json!({"cookies": cookies}));
        set.await.map(drop).map_err(invalid("the cookie can't be set"))
    }

    /// The cookies that the current page would be sent.
    pub(super) async fn page_cookies(&mut self) -> Result<Vec<Value>, Failure> {
        let tab = self.tab()?;
        let found = tab.call("Network.getCookies", json!({"urls": [tab.url().await?]})).await?;
        Ok(list(&found["cookies"]).to_vec())
    }

    pub(super) async fn delete_cookie(&mut self, name: Option<&str>) -> Result<(), Failure> {
        let Some(name) = name else {
            return self.lease.context.call("Storage.clearCookies", json!({})).await.map(drop);
        };
        for cookie in self.page_cookies().await?.into_iter().filter(|cookie| cookie["name"] == name) {
            self.tab()?.call("Network.deleteCookies", cookie).await?;
        }
        Ok(())
    }
}
