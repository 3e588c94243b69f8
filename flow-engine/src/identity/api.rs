//! Calls to the JSON APIs of mail and SMS services.

use std::error::Error;
use std::time::Duration;

use reqwest::{Client, RequestBuilder, Response, StatusCode};

use crate::hook::HostError;

const TIMEOUT: Duration = Duration::from_secs(15);
const PAUSES_WHEN_BUSY: [Duration; 3] = [Duration::from_millis(250), Duration::from_secs(1), Duration::from_secs(2)];

/// A reply that is no success.
#[derive(Debug, thiserror::Error)]
#[error("{service} answered {status}: {reason}")]
pub(super) struct Refusal {
    service: &'static str,
    pub status: StatusCode,
    reason: String,
}

/// A client that keeps no connection, since each belongs to one runtime and a host may use several.
pub(super) fn client(url: &str) -> Result<Client, HostError> {
    let builder = Client::builder().timeout(TIMEOUT).pool_max_idle_per_host(0);
    let is_local =
        url::Url::parse(url).is_ok_and(|url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")));
    Ok(if is_local { builder.no_proxy() } else { builder }.build()?)
}

/// Sends a request, and again if the service turns it away as one too many, or fails at one that is safe to repeat.
/// Any status but success is an error.
pub(super) async fn send(service: &'static str, request: impl Fn() -> RequestBuilder) -> Result<Response, HostError> {
    let mut pauses = PAUSES_WHEN_BUSY.into_iter();
    let may_repeat = request().build().is_ok_and(|request| request.method().is_idempotent());
    let is_busy =
        |status: StatusCode| status == StatusCode::TOO_MANY_REQUESTS || may_repeat && status.is_server_error();
    let response = loop {
        let response = request().send().await.map_err(|error| {
            let cause = std::iter::successors(Some(&error as &dyn Error), |&error| error.source()).last();
            let origin = error.url().map(|url| format!(" at {}", url.origin().ascii_serialization()));
            format!("{service} can't be reached{}: {}", origin.unwrap_or_default(), cause.unwrap_or(&error))
        })?;
        match pauses.next().filter(|_| is_busy(response.status())) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => break response,
        }
    };
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let body = response.text().await.unwrap_or_default();
    let json: serde_json::Value = serde_json::from_str(&body).unwrap_or_default();
    let reason: String = json["message"].as_str().unwrap_or(body.trim()).chars().take(200).collect();
    Err(Refusal { service, status, reason }.into())
}
