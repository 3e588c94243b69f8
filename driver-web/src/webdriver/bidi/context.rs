//! One user context: how it is set up, and how scripts reach its frames.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use flow_engine::DriverError;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::emulation::Permissions;
use super::redirects::Chains;
use super::socket::Socket;
use crate::json::text;
use crate::page::SIGNAL;
use crate::session::{Emulation, Failure, Outcome, Setup, TabHandle, Tracker, lock};
use crate::webdriver::client::{Client, is_unknown};
use crate::webdriver::scripts::SCRIPT;

pub(in crate::webdriver) struct Context {
    pub(super) id: String,
    pub(super) client: Arc<Client>,
    pub(super) socket: Arc<Socket>,
    /// The latest navigation of each frame.
    pub(super) navigations: Mutex<FxHashMap<String, Navigation>>,
    pub(super) chains: Mutex<Chains>,
    pub(super) permissions: Mutex<Permissions>,
    /// The media features that are emulated.
    pub(super) media: Mutex<Map<String, Value>>,
    /// The realm of each popup's document, once that has signalled. chromedriver may never find it by its tab.
    pub(super) popups: Mutex<FxHashMap<String, Option<String>>>,
    tracker: Tracker,
}

#[derive(Default)]
pub(super) struct Navigation {
    pub id: Value,
    /// Its document has come.
    pub committed: bool,
    /// The address that could not be loaded, and the browser's name for the cause.
    pub failure: Option<(String, String)>,
}

impl Deref for Context {
    type Target = Tracker;

    fn deref(&self) -> &Tracker {
        &self.tracker
    }
}

/// A function that gives a document its way to the driver and then evaluates `source`, with its arguments.
pub(super) fn with_signal(source: &str) -> Value {
    let function = format!(
        "(signal) => {{ Object.defineProperty(window, '{SIGNAL}', {{ value: signal, configurable: true }}); return {source} }}"
    );
    json!({"functionDeclaration": function, "arguments": [{"type": "channel", "value": {"channel": SIGNAL}}]})
}

impl Context {
    /// Makes a user context with one blank tab.
    pub async fn open(
        client: Arc<Client>,
        socket: &Arc<Socket>,
        setup: Setup,
        user_agent: Option<&str>,
        downloads: &str,
    ) -> Result<Arc<Self>, DriverError> {
        let prompts = json!({"unhandledPromptBehavior": {"default": "ignore", "beforeUnload": "ignore"}});
        let created = socket.call("browser.createUserContext", prompts).await?;
        let context = Arc::new(Self {
            id: text(&created["userContext"]).to_owned(),
            client,
            socket: socket.clone(),
            navigations: Mutex::default(),
            chains: Mutex::default(),
            permissions: Mutex::default(),
            media: Mutex::default(),
            popups: Mutex::default(),
            tracker: Tracker::new(setup),
        });
        *lock(&socket.user) = Some((context.id.clone(), Arc::downgrade(&context)));
        context.set("script.addPreloadScript", with_signal(&SCRIPT), "run a script before a page's own").await?;
        context.apply(&Emulation::Viewport(context.setup.viewport)).await?;
        context.set_surroundings().await?;
        if let Some(agent) = user_agent {
            context.set("emulation.setUserAgentOverride", json!({"userAgent": agent}), "change its user agent").await?;
        }
        let behavior = json!({"downloadBehavior": {"type": "allowed", "destinationFolder": downloads}});
        // An older browser saves to a folder of its own choice.
        let _ = context.set("browser.setDownloadBehavior", behavior, "save downloads").await;
        for name in ["clipboard-read", "clipboard-write"] {
            // Firefox has no such permissions.
            let _ = context.permit(name, "granted").await;
        }
        context.open_tab().await?;
        Ok(context)
    }

    async fn set_surroundings(&self) -> Result<(), DriverError> {
        let Setup { locale, time_zone, .. } = &self.setup;
        for (what, name, method, key) in [
            ("time zone", time_zone, "emulation.setTimezoneOverride", "timezone"),
            ("locale", locale, "emulation.setLocaleOverride", "locale"),
        ] {
            match self.set(method, json!({key: name}), &format!("change its {what}")).await {
                Err(Failure::Refused(_)) => {
                    return Err(DriverError::Invalid(format!("the browser knows no {what} \"{name}\"")));
                }
                Err(Failure::Unsupported(_)) if self.setup.has_usual_surroundings() => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Sends a command that holds for all tabs of the context. `what` says what a browser without it can't do.
    pub(super) async fn set(&self, method: &str, mut params: Value, what: &str) -> Result<(), Failure> {
        params["userContexts"] = json!([self.id]);
        match self.socket.call(method, params).await {
            Err(Failure::Refused(words)) if is_unknown(&words) => Err(self.client.cannot(what)),
            outcome => outcome.map(drop),
        }
    }

    pub(super) async fn open_tab(&self) -> Result<u64, Failure> {
        let created =
            self.socket.call("browsingContext.create", json!({"type": "tab", "userContext": self.id})).await?;
        self.until(|state| state.tab_of(text(&created["context"])).map(|tab| tab.id)).await
    }

    /// Sends a command about a tab or frame, which is interrupted if that goes meanwhile.
    pub(super) fn call_in(
        &self,
        frame: &str,
        method: &str,
        mut params: Value,
    ) -> impl Future<Output = Outcome> + use<> {
        params["context"] = frame.into();
        let reply = self.socket.call(method, params);
        async {
            reply.await.map_err(|failure| match failure {
                Failure::Refused(words) if is_about_a_lost_document(&words) => Failure::Interrupted,
                failure => failure,
            })
        }
    }

    /// Calls a function in a frame's document, and gives the whole reply.
    pub(super) async fn call_function(&self, tab: &TabHandle, frame: &str, mut params: Value) -> Outcome {
        let realm = lock(&self.popups).get(frame).cloned().flatten();
        params["target"] = realm.map_or_else(|| json!({"context": frame}), |realm| json!({"realm": realm}));
        params["awaitPromise"] = true.into();
        params["serializationOptions"] = json!({"maxDomDepth": 0, "maxObjectDepth": 0});
        tab.if_answering(|| self.call_in(frame, "script.callFunction", params)).await
    }

    /// The value of an expression, as BiDi refers to it; null if it throws.
    pub(super) async fn reference(&self, tab: &TabHandle, frame: &str, expression: &str) -> Outcome {
        let params = json!({"functionDeclaration": format!("() => {expression}")});
        Ok(self.call_function(tab, frame, params).await?["result"].take())
    }
}

/// Browsers have no one error code for it.
fn is_about_a_lost_document(refusal: &str) -> bool {
    let signs = ["no such frame", "navigated", "destroyed", "discarded", "Cannot find context", "canceled", "aborted"];
    signs.iter().any(|sign| refusal.contains(sign))
}
