//! The WebSocket of one browser, whose events it hands to the context in use.

use std::sync::{Arc, Mutex, Weak};

use flow_engine::DriverError;
use serde_json::{Value, json};

use super::context::Context;
use super::{events, redirects};
use crate::connection::{BROWSER, Connection};
use crate::session::{Failure, Outcome, lock};
use crate::socket;
use crate::webdriver::client::{Client, ENDED};

const EVENTS: [&str; 4] = ["browsingContext", "log", "network", "script.message"];

pub(in crate::webdriver) struct Socket {
    pub connection: Connection,
    /// The id of the user context in use, and who hears of it.
    pub(super) user: Mutex<Option<(String, Weak<Context>)>>,
    /// The commands that undo what that context has set for the whole browser.
    pub(super) undoing: Mutex<Vec<crate::connection::Command>>,
}

impl Socket {
    /// `None` where the browser offers no BiDi.
    pub async fn open(client: &Client) -> Result<Option<Arc<Self>>, DriverError> {
        let Some(address) = client.capabilities["webSocketUrl"].as_str() else { return Ok(None) };
        let unusable = |cause: String| {
            DriverError::Failed(format!(
                "the browser offers WebDriver BiDi, but {cause}; the capability \"webSocketUrl\": false does without it"
            ))
        };
        let stream = socket::connect(address)
            .await
            .map_err(|error| unusable(format!("its socket can't be reached ({error})")))?;
        let (connection, outgoing) = Connection::new();
        let socket = Arc::new(Self { connection, user: Mutex::default(), undoing: Mutex::default() });
        let weak = Arc::downgrade(&socket);
        tokio::spawn(async move {
            let _ =
                socket::run(stream, outgoing, |message| drop(weak.upgrade().inspect(|socket| socket.receive(message))))
                    .await;
            if let Some(socket) = weak.upgrade() {
                socket.connection.end(ENDED);
                socket.context().inspect(|context| context.end(ENDED));
            }
        });
        let subscribed = socket.call("session.subscribe", json!({"events": EVENTS})).await;
        subscribed.map_err(|failure| unusable(DriverError::from(failure).to_string()))?;
        if client.is_firefox() {
            // It would wait for a person to give a password.
            socket.call("network.addIntercept", json!({"phases": ["authRequired"]})).await?;
        } else {
            // Only chromedriver has these events, or needs them.
            let _ =
                socket.call("session.subscribe", json!({"events": [redirects::REDIRECTED, redirects::ANSWERED]})).await;
        }
        Ok(Some(socket))
    }

    pub(super) fn call(&self, method: &str, params: Value) -> impl Future<Output = Outcome> + use<> {
        self.connection.call(BROWSER, method, &params)
    }

    fn context(&self) -> Option<Arc<Context>> {
        lock(&self.user).as_ref()?.1.upgrade()
    }

    fn receive(&self, message: &[u8]) {
        if let Some((event, context)) = self.connection.receive(message).zip(self.context()) {
            events::handle(&context, event.method, &event.params());
        }
    }

    /// Closes the tabs of the context in use, and drops all that it has stored.
    pub async fn remove_context(&self) -> Result<(), Failure> {
        let Some((id, _)) = lock(&self.user).take() else { return Ok(()) };
        self.call("browser.removeUserContext", json!({"userContext": id})).await?;
        let undoing = std::mem::take(&mut *lock(&self.undoing));
        futures::future::try_join_all(undoing.into_iter().map(|(method, params)| self.call(method, params)))
            .await
            .map(drop)
    }
}
