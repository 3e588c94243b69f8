//! One running browser, whose events it hands to the contexts that they concern.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use flow_engine::DriverError;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::runtime::Handle;

use super::context::Context;
use super::{events, lock, process, text};
use crate::connection::{BROWSER, Connection, Event};
use crate::process::Process;
use crate::session::Setup;
use crate::settings::Settings;

const ENDED: &str = "the browser ended unexpectedly: it crashed, or was closed or killed";

pub(super) struct Browser {
    pub connection: Arc<Connection>,
    folder: PathBuf,
    process: Mutex<Option<Process>>,
    routes: Mutex<Routes>,
}

#[derive(Default)]
struct Routes {
    by_id: FxHashMap<String, Arc<Context>>,
    by_session: FxHashMap<String, Arc<Context>>,
}

impl Browser {
    /// Starts a browser, whose I/O runs on `runtime`. Commands can be sent at once.
    pub fn start(settings: &Settings, runtime: &Handle) -> Result<Arc<Self>, DriverError> {
        let (process, transport) = process::start(settings)?;
        let (connection, outgoing) = Connection::new();
        let kinds = json!([{"type": "page"}, {"type": "shared_worker"}, {"type": "service_worker"}]);
        let attach = json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": kinds});
        connection.send(BROWSER, "Target.setAutoAttach", &attach);
        let browser = Arc::new(Self {
            connection: Arc::new(connection),
            folder: process.folder().to_owned(),
            process: Mutex::new(Some(process)),
            routes: Mutex::default(),
        });
        let weak = Arc::downgrade(&browser);
        runtime.spawn(async move {
            let mut answered = false;
            let receive = |message: &[u8]| {
                answered = true;
                Weak::upgrade(&weak).inspect(|browser| browser.receive(message));
            };
            let _ = transport.run(outgoing, receive).await;
            if let Some(browser) = weak.upgrade() {
                let stillborn = lock(&browser.process)
                    .as_ref()
                    .filter(|_| !answered)
                    .map(|process| process.failure_to_start("Chromium, Chrome or Edge"));
                browser.end(stillborn.as_deref().unwrap_or(ENDED));
            }
        });
        Ok(browser)
    }

    pub fn is_running(&self) -> bool {
        self.connection.ended().is_none()
    }

    /// Ends the browser, and tells all who use it why.
    pub fn end(&self, reason: &str) {
        self.connection.end(reason);
        let reason = &self.connection.ended().unwrap_or_default();
        let routes = std::mem::take(&mut *lock(&self.routes));
        routes.by_id.values().for_each(|context| context.end(reason));
        // The lock is held meanwhile, so that nobody returns from here before the process is gone.
        *lock(&self.process) = None;
    }

    /// Makes a context with one blank tab.
    pub async fn new_context(&self, setup: Setup) -> Result<Arc<Context>, DriverError> {
        let created = self.connection.call(BROWSER, "Target.createBrowserContext", &json!({})).await?;
        let id = text(&created["browserContextId"]);
        let context = Arc::new(Context::new(id, self.connection.clone(), setup, self.folder.join(id)));
        lock(&self.routes).by_id.insert(id.to_owned(), context.clone());
        let opened = context.begin().await;
        if opened.is_err() {
            self.dispose(&context);
        }
        opened.map(|()| context)
    }

    /// Closes a context, and ends its pages even if they hang.
    pub fn dispose(&self, context: &Context) {
        self.connection.send(BROWSER, "Target.disposeBrowserContext", &json!({"browserContextId": context.id}));
        let mut routes = lock(&self.routes);
        routes.by_id.remove(&context.id);
        routes.by_session.retain(|_, owner| owner.id != context.id);
        let _ = std::fs::remove_dir_all(&context.downloads);
    }

    fn receive(&self, message: &[u8]) {
        let Some(event) = self.connection.receive(message) else { return };
        match event.method {
            "Target.attachedToTarget" => self.attached(&event),
            "Target.detachedFromTarget" => {
                let params = event.params();
                let session = text(&params["sessionId"]);
                let context = lock(&self.routes).by_session.remove(session);
                context.inspect(|context| context.change(|state| state.remove_tab(session)));
                self.connection.abandon(session);
            }
            "Browser.downloadWillBegin" | "Browser.downloadProgress" => {
                let contexts: Vec<_> = lock(&self.routes).by_id.values().cloned().collect();
                contexts.iter().for_each(|context| events::download(context, &event.params()));
            }
            _ => {
                let context = lock(&self.routes).by_session.get(event.session).cloned();
                context.inspect(|context| events::handle(context, &event));
            }
        }
    }

    fn attached(&self, event: &Event) {
        let params = event.params();
        let (session, target): (&str, &Value) = (text(&params["sessionId"]), &params["targetInfo"]);
        let context = lock(&self.routes).by_id.get(text(&target["browserContextId"])).cloned();
        if let Some(context) = context {
            lock(&self.routes).by_session.insert(session.to_owned(), context.clone());
            context.attached(session, target);
        }
        self.connection.send(session, "Runtime.runIfWaitingForDebugger", &json!({}));
    }
}
