//! Holds up a context's requests, and does with each what its stubs say.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flow_engine::network::{Ruling, Stubs};
use serde_json::{Value, json};

use super::context::Context;
use super::{list, text};
use crate::connection::{Event, Failure};
use crate::session::logs::{Body, LARGEST_BODY};

/// The browser's room for bodies, which those of replies share.
const BODY_BUFFER: usize = 64 << 20;

impl Context {
    pub(super) async fn begin_stubbing(&self, stubs: &Stubs) -> Result<(), Failure> {
        self.state().stubs = Some(stubs.clone());
        // What comes from a cache is never held up.
        self.send_to_tabs(("Network.setCacheDisabled", json!({"cacheDisabled": true}))).await?;
        self.send_to_tabs(("Fetch.enable", json!({}))).await
    }

    /// Events tell the bodies that are text. One that is a blob must be asked for, and so be kept.
    pub(super) async fn buffer_bodies(&self) -> Result<(), Failure> {
        let sizes = json!({
            "maxTotalBufferSize": BODY_BUFFER, "maxResourceBufferSize": LARGEST_BODY, "maxPostDataSize": LARGEST_BODY,
        });
        self.send_to_tabs(("Network.enable", sizes)).await
    }
}

pub(super) fn request_paused(context: &Context, event: &Event) {
    let params = event.params();
    if params["responseStatusCode"].is_number() || params["responseErrorReason"].is_string() {
        return super::fingerprints::prolong(context, event.session, &params);
    }
    let (id, request) = (params["requestId"].clone(), &params["request"]);
    let headers = request["headers"].as_object().into_iter().flatten();
    let headers = headers.map(|(name, value)| (name.to_lowercase(), text(value).to_owned())).collect();
    let stubs = context.state().stubs.clone().unwrap_or_default();
    let ruling = stubs.rule_on(text(&request["method"]), text(&request["url"]), headers);
    let (connection, session) = (context.connection.clone(), event.session.to_owned());
    tokio::spawn(async move {
        let (method, mut params) = match ruling.await {
            Ruling::Pass => ("Fetch.continueRequest", json!({})),
            Ruling::Abort => ("Fetch.failRequest", json!({"errorReason": "Failed"})),
            Ruling::Reply(status, reply) => {
                let headers: Value =
                    reply.headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
                // The browser refuses a status that it has no phrase for.
                let params = json!({
                    "responseCode": status, "responsePhrase": "Stubbed", "responseHeaders": headers,
                    "body": STANDARD.encode(reply.body),
                });
                ("Fetch.fulfillRequest", params)
            }
        };
        params["requestId"] = id;
        connection.send(&session, method, &params);
    });
}

/// The body of a request, as the event that announces it tells it.
pub(super) fn body_of(id: &str, request: &Value) -> Option<Body> {
    if request["hasPostData"] != true {
        return None;
    }
    let pieces = list(&request["postDataEntries"]).iter().map(|entry| STANDARD.decode(entry["bytes"].as_str()?).ok());
    Some(match pieces.collect::<Option<Vec<_>>>().filter(|pieces| !pieces.is_empty()) {
        Some(pieces) => Body::Told(String::from_utf8_lossy(&pieces.concat()).into_owned()),
        None => Body::AtBrowser(id.to_owned()),
    })
}
