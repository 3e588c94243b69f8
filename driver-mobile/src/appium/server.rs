//! The HTTP side of a session: the address, credentials and deadlines, and making sure that the session ends.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use base64::prelude::*;
use flow_engine::DriverError;
use hyper::client::HttpConnector;
use hyper::{Body, Method, Request, StatusCode, header};
use hyper_tls::HttpsConnector;
use hyper_tls::native_tls::TlsConnector;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use tokio::sync::Mutex;
use url::{Host, Url};

use super::{Cause, Refusal};
use crate::settings::Settings;

/// How long a server that has already failed is given to end its session.
const LAST_CHANCE: Duration = Duration::from_secs(5);

pub(crate) struct Server {
    /// Without credentials, and with a slash at the end.
    pub address: Url,
    authorization: Option<String>,
    key: String,
    http: hyper::Client<HttpsConnector<HttpConnector>>,
    request_limit: Duration,
    start_limit: Duration,
}

impl Server {
    pub fn new(address: &str, settings: &Settings) -> Result<Self, DriverError> {
        // The address may hold a key, so it is not quoted.
        let mut address =
            Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
                DriverError::Failed("the Appium server's address must be a URL such as http://127.0.0.1:4723".into())
            })?;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (user, key) = match address.username() {
            "" => (settings.username.clone().unwrap_or_default(), settings.access_key.clone().unwrap_or_default()),
            user => {
                (decoded(user), address.password().map(decoded).or(settings.access_key.clone()).unwrap_or_default())
            }
        };
        let _ = (address.set_username(""), address.set_password(None));
        address.set_path(&format!("{}/", address.path().trim_end_matches('/')));
        let authorization = (!user.is_empty() || !key.is_empty())
            .then(|| format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{key}"))));

        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        let tls = TlsConnector::new().map_err(|error| DriverError::Failed(format!("TLS can't be set up: {error}")))?;
        let http = hyper::Client::builder().build(HttpsConnector::from((tcp, tls.into())));
        let (request_limit, start_limit) = (settings.request_limit(), settings.start_limit());
        Ok(Self { address, authorization, key, http, request_limit, start_limit })
    }

    pub fn is_local(&self) -> bool {
        match self.address.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// The `value` of a successful answer.
    async fn request(&self, method: Method, route: &str, body: Vec<u8>, limit: Duration) -> Result<Value, Refusal> {
        let address = &self.address;
        let trouble = |what: String| Refusal::new(Cause::Server, format!("the Appium server at {address} {what}"));
        let (status, mut body) = match tokio::time::timeout(limit, self.exchange(method, route, body)).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(error)) => {
                let root = std::iter::successors(Some(&*error as &dyn Error), |&error| error.source()).last();
                return Err(trouble(format!("can't be reached: {}", root.unwrap_or(&*error))));
            }
            Err(_) => return Err(trouble(format!("gave no answer within {} s", limit.as_secs_f32()))),
        };
        if status.is_success()
            && let Ok(Value::Object(mut answer)) = serde_json::from_str(&body)
            && let Some(value) = answer.remove("value")
        {
            return Ok(value);
        }
        if !self.key.is_empty() {
            body = body.replace(&self.key, "***");
        }
        Err(Refusal::from_answer(address.as_str(), status, &body))
    }

    async fn exchange(
        &self,
        method: Method,
        route: &str,
        body: Vec<u8>,
    ) -> Result<(StatusCode, String), Box<dyn Error + Send + Sync>> {
        let mut request = Request::builder().method(method).uri(self.address.join(route)?.as_str());
        if let Some(authorization) = &self.authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let request = request.header(header::CONTENT_TYPE, "application/json; charset=utf-8").body(Body::from(body))?;
        let (head, body) = self.http.request(request).await?.into_parts();
        Ok((head.status, String::from_utf8_lossy(&hyper::body::to_bytes(body).await?).into_owned()))
    }
}

/// The life of one session on a server. It can be ended from outside, whatever request is under way.
pub(crate) struct Link {
    server: Arc<Server>,
    /// Locked while the session starts, so that ending it waits for its id.
    session: Mutex<Option<String>>,
    granted: OnceLock<Value>,
    broken: AtomicBool,
    ended: AtomicBool,
}

impl Link {
    pub fn new(server: Arc<Server>) -> Self {
        Self { server, session: Mutex::default(), granted: OnceLock::new(), broken: false.into(), ended: false.into() }
    }

    /// A capability as the server granted it.
    pub fn granted(&self, name: &str) -> Option<&str> {
        let granted = self.granted.get()?;
        granted[name].as_str().or(granted[format!("appium:{name}")].as_str()).filter(|value| !value.is_empty())
    }

    pub fn is_sound(&self) -> bool {
        !self.broken.load(Ordering::Relaxed) && !self.ended.load(Ordering::Relaxed)
    }

    /// Passes on a request of appium-client.
    pub(super) async fn forward(&self, method: Method, route: &str, body: Vec<u8>) -> Result<Value, Refusal> {
        // appium-client ends a session twice when it is dropped, and waits for neither.
        if method == Method::DELETE {
            self.end().await;
            return Ok(Value::Null);
        }
        if self.ended.load(Ordering::Relaxed) {
            return Err(Refusal::new(Cause::Lost, "the Appium session has been ended"));
        }
        tracing::debug!(%method, route, "Appium request");
        if route == "session" {
            return self.start(body).await;
        }
        let installs = body.windows(b"mobile: installApp".len()).any(|part| part == b"mobile: installApp");
        let limit = if installs { self.server.start_limit } else { self.server.request_limit };
        let answer = self.server.request(method, route, body, limit).await;
        self.broken.fetch_or(answer.as_ref().is_err_and(Refusal::is_fatal), Ordering::Relaxed);
        answer
    }

    async fn start(&self, body: Vec<u8>) -> Result<Value, Refusal> {
        let mut session = self.session.lock().await;
        let answer = self.server.request(Method::POST, "session", body, self.server.start_limit).await;
        let address = &self.server.address;
        let answer = answer.map_err(|refusal| match refusal.cause {
            Cause::Unsupported => {
                Refusal::new(Cause::Server, format!("no Appium server answers at {address}: check its base path"))
            }
            _ => refusal,
        })?;
        let Some(id) = answer["sessionId"].as_str() else {
            return Err(Refusal::new(Cause::Server, format!("the Appium server at {address} gave no session id")));
        };
        *session = Some(id.to_owned());
        self.granted.get_or_init(|| answer["capabilities"].clone());
        Ok(answer)
    }

    /// Ends the session, once.
    pub async fn end(&self) {
        self.ended.store(true, Ordering::Relaxed);
        let mut session = self.session.lock().await;
        let Some(id) = session.take() else { return };
        let mut limit = self.server.request_limit;
        if self.broken.load(Ordering::Relaxed) {
            limit = limit.min(LAST_CHANCE);
        }
        if let Err(refusal) = self.server.request(Method::DELETE, &format!("session/{id}"), Vec::new(), limit).await {
            tracing::warn!("the Appium session could not be ended: {}", refusal.message);
        }
    }
}
