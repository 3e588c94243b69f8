//! One browser context: its tabs, how each is set up, and the means to wait for its state.

use std::future::Future;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use flow_engine::{DriverError, Viewport};
use serde_json::{Value, json};

use super::events::ISOLATED_FRAME;
use super::{fingerprints, text};
use crate::connection::{BROWSER, Connection, Failure, Outcome};
use crate::page;
use crate::session::logs::LARGEST_BODY;
use crate::session::state::Tab;
use crate::session::{Setup, Tracker};

pub(super) const VIEWPORT: &str = "Emulation.setDeviceMetricsOverride";
pub(super) const DRAWN_SIZE: &str = "Emulation.setVisibleSize";

pub(super) struct Context {
    pub id: String,
    pub connection: Arc<Connection>,
    /// The folder that its downloads go to.
    pub downloads: PathBuf,
    /// How often it has been wiped.
    pub wipes: AtomicU32,
    tracker: Tracker,
}

impl Deref for Context {
    type Target = Tracker;

    fn deref(&self) -> &Tracker {
        &self.tracker
    }
}

impl Context {
    pub fn new(id: &str, connection: Arc<Connection>, setup: Setup, downloads: PathBuf) -> Self {
        Self { id: id.to_owned(), connection, downloads, wipes: AtomicU32::new(0), tracker: Tracker::new(setup) }
    }

    /// Sends a command that concerns this context as a whole.
    pub fn call(&self, method: &str, mut params: Value) -> impl Future<Output = Outcome> + use<> {
        params["browserContextId"] = self.id.as_str().into();
        self.connection.call(BROWSER, method, &params)
    }

    /// Sets the context up, and opens its first tab.
    pub async fn begin(&self) -> Result<(), DriverError> {
        let downloads = json!({"behavior": "allowAndName", "downloadPath": self.downloads.to_string_lossy(), "eventsEnabled": true});
        drop(self.call("Browser.setDownloadBehavior", downloads));
        drop(
            self.call(
                "Browser.setPermission",
                json!({"permission": {"name": "clipboard-write"}, "setting": "granted"}),
            ),
        );
        let id = self.open_tab().await?;
        let session = self.state().tab(id).map(|tab| tab.session.clone()).unwrap_or_default();
        // Tabs are set up without waiting for replies, so these are sent again to hear of a bad name.
        // Their replies also show that the page script is in place, which a navigation could overtake.
        let Setup { locale, time_zone, .. } = &self.setup;
        for (what, name, (method, params)) in
            [("time zone", time_zone, self.time_zone()), ("locale", locale, self.locale())]
        {
            match self.connection.call(&session, method, &params).await {
                Err(Failure::Refused(words)) if words.starts_with("Invalid") => {
                    return Err(DriverError::Invalid(format!("the browser knows no {what} \"{name}\"")));
                }
                Err(Failure::Refused(_)) | Ok(_) => {}
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(())
    }

    /// Opens a blank tab, and gives its id.
    pub async fn open_tab(&self) -> Result<u64, Failure> {
        let Viewport { width, height } = self.setup.viewport;
        let window = json!({"url": "about:blank", "newWindow": true, "width": width, "height": height});
        let created = self.call("Target.createTarget", window).await?;
        self.until(|state| state.tabs.iter().find(|tab| tab.target == created["targetId"]).map(|tab| tab.id)).await
    }

    fn time_zone(&self) -> (&'static str, Value) {
        ("Emulation.setTimezoneOverride", json!({"timezoneId": self.setup.time_zone}))
    }

    fn locale(&self) -> (&'static str, Value) {
        ("Emulation.setLocaleOverride", json!({"locale": self.setup.locale}))
    }

    /// Sets up a tab or worker that is paused before its first script.
    pub fn attached(&self, session: &str, target: &Value) {
        let send = |method, params| self.connection.send(session, method, &params);
        // No response's body is ever asked for.
        send(
            "Network.enable",
            json!({"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": LARGEST_BODY}),
        );
        let kinds = json!([{"type": "worker"}, {"type": "iframe"}]);
        send(
            "Target.setAutoAttach",
            json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": kinds}),
        );
        if target["type"] != "page" {
            send("Runtime.enable", json!({}));
            return self.change(|state| {
                if target["type"] == "worker" {
                    state.traces.workers += 1;
                    return state.workers.push(session.to_owned());
                }
                state.traces.doubt = true;
                if target["type"] == "iframe" {
                    let parent = text(&target["parentFrameId"]);
                    let shows_it = |tab: &&mut Tab| parent.is_empty() || tab.frames.contains_key(parent);
                    state.tabs.iter_mut().filter(shows_it).for_each(|tab| tab.broken = Some(ISOLATED_FRAME));
                }
            });
        }
        send("Page.enable", json!({}));
        send("Runtime.enable", json!({}));
        // No stack is ever shown, and to take one the page's scripts are parsed again.
        send("Runtime.setMaxCallStackSizeToCapture", json!({"size": 0}));
        send("Log.enable", json!({}));
        send("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
        send("Runtime.addBinding", json!({"name": page::SIGNAL}));
        send("Page.addScriptToEvaluateOnNewDocument", json!({"source": *page::SCRIPT}));
        send("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        send("Emulation.setUserAgentOverride", json!({"userAgent": "", "acceptLanguage": self.setup.locale}));
        let mut metrics = metrics(self.setup.viewport);
        metrics["dontSetVisibleSize"] = self.setup.unseen.into();
        send(VIEWPORT, metrics);
        if self.setup.unseen {
            // The page is laid out in full, but only one pixel of it is drawn until a picture is wanted.
            send(DRAWN_SIZE, json!({"width": 1, "height": 1}));
        }
        if !self.setup.measured {
            let (method, params) = fingerprints::watch(true);
            send(method, params);
        }
        self.change(|state| {
            for (method, params) in [self.time_zone(), self.locale()].into_iter().chain(state.overrides.iter().cloned())
            {
                send(method, params);
            }
            state.add_tab(text(&target["targetId"]), session);
        });
    }
}

/// The parameters that give a tab this viewport.
pub(super) fn metrics(Viewport { width, height }: Viewport) -> Value {
    let (kind, angle) = if width > height { ("landscapePrimary", 90) } else { ("portraitPrimary", 0) };
    json!({
        "width": width, "height": height, "screenWidth": width, "screenHeight": height,
        "deviceScaleFactor": 1, "mobile": false, "screenOrientation": {"type": kind, "angle": angle},
    })
}
