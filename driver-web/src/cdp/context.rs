//! One browser context: its tabs, how each is set up, and the means to wait for its state.

use std::future::Future;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use flow_engine::{DriverError, Viewport};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::connection::{BROWSER, Connection, Failure, Outcome};
use super::events::{ISOLATED_FRAME, NEW_TAB};
use super::state::{Frame, State, Tab};
use super::{lock, text};
use crate::page;

pub(super) const VIEWPORT: &str = "Emulation.setDeviceMetricsOverride";

/// What all tabs of a context are told about their surroundings.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setup {
    pub viewport: Viewport,
    pub locale: String,
    pub time_zone: String,
}

pub(super) struct Context {
    pub id: String,
    pub connection: Arc<Connection>,
    pub setup: Setup,
    /// The folder that its downloads go to.
    pub downloads: PathBuf,
    state: Mutex<State>,
    news: watch::Sender<()>,
}

impl Context {
    pub fn new(id: &str, connection: Arc<Connection>, setup: Setup, downloads: PathBuf) -> Self {
        Self { id: id.to_owned(), connection, setup, downloads, state: Mutex::default(), news: watch::Sender::new(()) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Changes the state as a new revision, and wakes those who wait.
    pub fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = {
            let mut state = self.state();
            state.revision += 1;
            change(&mut state)
        };
        self.wake();
        result
    }

    pub fn wake(&self) {
        self.news.send_replace(());
    }

    /// Waits until `test` finds something in the state, or the browser ends.
    pub async fn until<T>(&self, mut test: impl FnMut(&mut State) -> Option<T>) -> Result<T, Failure> {
        let mut news = self.news.subscribe();
        loop {
            if let Some(reason) = self.connection.ended() {
                return Err(Failure::Ended(reason));
            }
            let expiry = {
                let mut state = self.state();
                state.expire();
                if let Some(found) = test(&mut state) {
                    return Ok(found);
                }
                state.next_expiry()
            };
            match expiry {
                Some(expiry) => drop(tokio::time::timeout_at(expiry.into(), news.changed()).await),
                None => drop(news.changed().await),
            }
        }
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
        let created = self.call("Target.createTarget", json!({"url": "about:blank"})).await?;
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
        send("Network.enable", json!({"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 1}));
        if target["type"] != "page" {
            send("Runtime.enable", json!({}));
            return self.change(|state| {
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
        send("Log.enable", json!({}));
        send("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
        send("Runtime.addBinding", json!({"name": page::SIGNAL}));
        send("Page.addScriptToEvaluateOnNewDocument", json!({"source": *page::SCRIPT}));
        send("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        send("Emulation.setUserAgentOverride", json!({"userAgent": "", "acceptLanguage": self.setup.locale}));
        send(VIEWPORT, metrics(self.setup.viewport));
        let kinds = json!([{"type": "worker"}, {"type": "iframe"}]);
        send(
            "Target.setAutoAttach",
            json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": kinds}),
        );
        self.change(|state| {
            for (method, params) in [self.time_zone(), self.locale()].into_iter().chain(state.overrides.iter().cloned())
            {
                send(method, params);
            }
            let target = text(&target["targetId"]).to_owned();
            state.tabs_opened += 1;
            state.release(NEW_TAB);
            state.tabs.push(Tab {
                id: state.tabs_opened,
                frames: [(target.clone(), Frame { stirred: state.revision, ..Frame::default() })].into_iter().collect(),
                target,
                session: session.to_owned(),
                dialog: None,
                bound_for: None,
                unreachable: None,
                broken: None,
            });
        });
    }

    pub fn detached(&self, session: &str) {
        self.change(|state| {
            state.tabs.retain(|tab| tab.session != session);
            state.holds.retain(|_, hold| hold.session != session);
            // Its opener has often been told something.
            let others: Vec<String> = state.tabs.iter().map(|tab| tab.session.clone()).collect();
            others.iter().for_each(|other| state.stir(other));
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
