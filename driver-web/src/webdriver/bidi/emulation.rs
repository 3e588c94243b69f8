//! Changes what a context's pages are told of the device, and what they may use.

use flow_engine::Viewport;
use futures::future::try_join_all;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use url::Url;

use super::context::Context;
use crate::session::{Emulation, Failure, Outcome, lock};

/// BiDi sets a permission for one origin, so each is set again for every origin that the flow comes to.
#[derive(Default)]
pub(super) struct Permissions {
    states: FxHashMap<String, &'static str>,
    origins: FxHashSet<String>,
}

/// Takes a permission before the flow has been anywhere, to hear whether the browser knows its name.
const NOWHERE: &str = "https://flow.invalid";

impl Context {
    pub(super) async fn apply(&self, emulation: &Emulation) -> Result<(), Failure> {
        let (method, params, what) = match emulation {
            Emulation::Viewport(Viewport { width, height }) => {
                let size = json!({"width": width, "height": height});
                // An older browser keeps its own screen.
                let _ = self.set("emulation.setScreenSettingsOverride", json!({"screenArea": size}), "").await;
                ("browsingContext.setViewport", json!({"viewport": size, "devicePixelRatio": 1}), "change its viewport")
            }
            Emulation::Location(position) => {
                ("emulation.setGeolocationOverride", json!({"coordinates": position}), "change its location")
            }
            Emulation::Offline(offline) => (
                "emulation.setNetworkConditions",
                json!({"networkConditions": offline.then(|| json!({"type": "offline"}))}),
                "go offline",
            ),
            Emulation::Headers(headers) => {
                let header = |(name, value)| json!({"name": name, "value": {"type": "string", "value": value}});
                let headers: Value = headers.as_object().into_iter().flatten().map(header).collect();
                ("network.setExtraHeaders", json!({"headers": headers}), "add headers to requests")
            }
            Emulation::InitScript(source) => (
                "script.addPreloadScript",
                json!({"functionDeclaration": format!("() => {{\n{source}\n}}")}),
                "run a script before a page's own",
            ),
            Emulation::Media(feature, value) => {
                // One command sets all features, so the others are sent again.
                let mut features = lock(&self.media).clone();
                features.insert((*feature).into(), Some(value.as_str()).filter(|value| !value.is_empty()).into());
                let what = format!("emulate `{feature}`");
                if *feature == "media" {
                    return Err(self.client.cannot(&what));
                }
                self.set("emulation.setMediaFeaturesOverride", json!({"features": features}), &what).await?;
                *lock(&self.media) = features;
                return Ok(());
            }
        };
        self.set(method, params, what).await
    }

    pub(super) async fn permit(&self, name: &str, state: &'static str) -> Result<(), Failure> {
        let origins = lock(&self.permissions).origins.clone();
        let origins = origins.iter().map(String::as_str).chain([NOWHERE]);
        try_join_all(origins.map(|origin| self.send_permission(origin, name, state))).await?;
        lock(&self.permissions).states.insert(name.to_owned(), state);
        Ok(())
    }

    pub(super) async fn forget_permissions(&self) -> Result<(), Failure> {
        let names: Vec<String> = lock(&self.permissions).states.keys().cloned().collect();
        try_join_all(names.iter().map(|name| self.permit(name, "prompt"))).await.map(drop)
    }

    /// A frame is on its way to this address.
    pub(super) fn extend_permissions(&self, url: &str) {
        let Some(origin) = Url::parse(url).ok().map(|url| url.origin()).filter(url::Origin::is_tuple) else { return };
        let (origin, mut permissions) = (origin.ascii_serialization(), lock(&self.permissions));
        if permissions.origins.insert(origin.clone()) {
            permissions.states.iter().for_each(|(name, state)| drop(self.send_permission(&origin, name, state)));
        }
    }

    fn send_permission(&self, origin: &str, name: &str, state: &str) -> impl Future<Output = Outcome> + use<> {
        let params = json!({"descriptor": {"name": name}, "state": state, "origin": origin, "userContext": self.id});
        self.socket.call("permissions.setPermission", params)
    }
}
