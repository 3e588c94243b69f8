//! Sends a flow's own requests. They go from the host, and share the cookies of the actor's browser.

use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::{SystemTime, UNIX_EPOCH};

use flow_syntax::{Content, Platform, Route};
use reqwest::{Client, Method};
use url::Url;

use super::debt::Debt;
use super::navigate::absolute;
use super::stub::message;
use super::wait::{Calm, Deadline};
use super::{Stage, StepOutcome};
use crate::action::Action;
use crate::check::Answer;
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::network::{Message, data};
use crate::query::{Query, Reply, StoredCookie};
use crate::secret::{Secrets, names_a_secret};

const MOST_REDIRECTS: usize = 20;
const LARGEST_BODY: usize = 64 << 20;

impl Stage {
    pub(super) async fn send_request(
        &mut self,
        route: &Route,
        content: &Content,
        outcome: &mut StepOutcome,
    ) -> Result<(), Fault> {
        // The server should have dealt with the last action first.
        for seat in self.seats.values_mut().filter(|seat| !seat.fresh && !self.is_hurried) {
            seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
        }
        let page = self.seats.get(&(Platform::Web, self.seat_name().1)).map_or("", |seat| &seat.screen.url);
        let address = absolute(&route.url.plain(), self.setup.base_url.as_deref(), page)?;
        let url = Url::parse(&address).map_err(|error| flow_fault(error.to_string()))?;
        let mut request = message(content, &self.setup)?;
        request.default_header("accept-language", self.setup.session.locale.as_deref().unwrap_or("en-US"));
        self.setup.secrets.remember_in_url(&address);
        note_secrets(&request, &self.setup.secrets);

        let limit = self.setup.timeouts.wait;
        let exchange = self.follow(route.method.clone().unwrap_or_default(), url, request);
        let answer = tokio::time::timeout(limit, exchange)
            .await
            .map_err(|_| Fault::new(FailureKind::Driver, format!("{route} got no answer in {limit:?}")))??;
        note_secrets(&answer.message, &self.setup.secrets);

        let returned = format!("{route} returned {}", answer.status);
        self.status_seen = Arc::default();
        if answer.status >= 400 {
            let fault = Fault::new(FailureKind::Check, format!("{returned}, and no step checked its status"))
                .note(format!("the response is {}", excerpt(&String::from_utf8_lossy(&answer.message.body))))
                .help(format!("if that is expected, say so: Verify the response status is {}", answer.status));
            outcome.debts.push(Debt { fault, paid: self.status_seen.clone() });
        }
        outcome.log.push(returned);
        self.answer = Some(Arc::new(answer));
        Ok(())
    }

    /// Follows redirects as a browser does, so that the cookies of each hop are kept and sent.
    async fn follow(&mut self, mut method: String, mut url: Url, mut request: Message) -> Result<Answer, Fault> {
        for _ in 0..=MOST_REDIRECTS {
            let mut sent = request.clone();
            let cookies = self.cookies().await?.into_iter().filter(|cookie| cookie.is_sent_to(&url));
            let cookies: Vec<_> = cookies.map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
            if !cookies.is_empty() {
                sent.default_header("cookie", &cookies.join("; "));
            }
            let answer = exchange(&method, &url, sent).await.map_err(|error| {
                let cause = std::iter::successors(Some(&*error as &dyn Error), |&error| error.source()).last();
                let origin = url.origin().ascii_serialization();
                Fault::new(FailureKind::Driver, format!("the request to {origin} failed: {}", cause.unwrap_or(&*error)))
            })?;
            let set = answer.message.headers.iter().filter(|header| header.0 == "set-cookie");
            self.keep_cookies(set.filter_map(|header| cookie_of(&header.1, &url)).collect()).await?;

            let location = answer.message.header("location").filter(|_| matches!(answer.status, 301..=303 | 307 | 308));
            let Some(next) = location.and_then(|location| url.join(location).ok()) else { return Ok(answer) };
            if answer.status == 303 && method != "HEAD" || answer.status <= 302 && method == "POST" {
                (method, request.body) = ("GET".into(), Vec::new());
                request.headers.retain(|header| header.0 != "content-type");
            }
            if next.origin() != url.origin() {
                // Any header of the flow's own may be a key to the first site.
                request.headers.retain(|header| matches!(&*header.0, "content-type" | "accept" | "accept-language"));
            }
            url = next;
        }
        Err(Fault::new(FailureKind::Driver, "the request is redirected without end"))
    }

    async fn cookies(&mut self) -> Result<Vec<StoredCookie>, Fault> {
        let actor = self.seat_name().1;
        let Some(browser) = self.seats.get_mut(&(Platform::Web, actor.clone())) else {
            let mut jar = self.jars.get(&actor).cloned().unwrap_or_default();
            jar.retain(|cookie| cookie.expires.is_none_or(|expiry| expiry > now()));
            return Ok(jar);
        };
        match browser.query(Query::AllCookies).await? {
            Reply::StoredCookies(cookies) => Ok(cookies),
            _ => Err(Fault::new(FailureKind::Driver, "the driver did not give its cookies")),
        }
    }

    async fn keep_cookies(&mut self, cookies: Vec<StoredCookie>) -> Result<(), Fault> {
        let actor = self.seat_name().1;
        match self.seats.get_mut(&(Platform::Web, actor.clone())) {
            Some(_) if cookies.is_empty() => {}
            Some(browser) => drop(browser.perform(Action::AddCookies(cookies)).await?),
            None => {
                let jar = self.jars.entry(actor).or_default();
                for cookie in cookies {
                    jar.retain(|old| {
                        (&old.name, &old.domain, &old.path) != (&cookie.name, &cookie.domain, &cookie.path)
                    });
                    jar.push(cookie);
                }
            }
        }
        Ok(())
    }
}

async fn exchange(method: &str, url: &Url, request: Message) -> Result<Answer, Box<dyn Error + Send + Sync>> {
    let mut builder = client(url)?.request(Method::from_bytes(method.as_bytes())?, url.clone());
    if !request.body.is_empty() {
        builder = builder.body(request.body);
    } else if matches!(method, "POST" | "PUT" | "PATCH") {
        builder = builder.header("content-length", 0);
    }
    let mut response =
        request.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value)).send().await?;
    let headers = response.headers().iter();
    let headers = headers.map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
    let mut message = Message { headers: headers.collect(), body: Vec::new() };
    while let Some(chunk) = response.chunk().await? {
        message.body.extend_from_slice(&chunk);
        if message.body.len() > LARGEST_BODY {
            return Err(format!("its response is larger than {LARGEST_BODY} bytes").into());
        }
    }
    Ok(Answer { status: response.status().as_u16(), message })
}

/// A client is slow to make, so it is kept. It keeps no connection, since each belongs to one runtime.
fn client(url: &Url) -> reqwest::Result<&'static Client> {
    static CLIENTS: [OnceLock<Client>; 2] = [OnceLock::new(), OnceLock::new()];
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let kept = &CLIENTS[usize::from(is_local)];
    if let Some(client) = kept.get() {
        return Ok(client);
    }
    let builder = Client::builder().redirect(reqwest::redirect::Policy::none()).pool_max_idle_per_host(0);
    let builder = builder.user_agent(concat!("flow/", env!("CARGO_PKG_VERSION")));
    let client = if is_local { builder.no_proxy() } else { builder }.build()?;
    Ok(kept.get_or_init(|| client))
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

/// The cookie that a `Set-Cookie` header sets, unless it is for another site.
fn cookie_of(header: &str, url: &Url) -> Option<StoredCookie> {
    let (cookie, host) = (cookie::Cookie::parse(header).ok()?, url.host_str()?);
    let domain = match cookie.domain().map(str::to_lowercase) {
        Some(domain)
            if domain.contains('.')
                && url.domain().is_some()
                && format!(".{host}").ends_with(&format!(".{domain}")) =>
        {
            format!(".{domain}")
        }
        Some(domain) if domain != host => return None,
        _ => host.to_owned(),
    };
    let folder = url.path().rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty());
    let lifetime = cookie.max_age().map(|age| if age.is_positive() { now() + age.as_seconds_f64() } else { 0.0 });
    let expiry = lifetime.or(cookie.expires_datetime().map(|date| date.unix_timestamp() as f64));
    Some(StoredCookie {
        name: cookie.name().into(),
        value: cookie.value().into(),
        domain,
        path: cookie.path().or(folder).unwrap_or("/").into(),
        // To a browser, zero and less mean the end of the session.
        expires: expiry.map(|expiry| expiry.max(1.0)),
        http_only: cookie.http_only() == Some(true),
        secure: cookie.secure() == Some(true),
        same_site: cookie.same_site().map(|way| way.to_string()),
    })
}

fn note_secrets(message: &Message, secrets: &Secrets) {
    for (name, value) in &message.headers {
        if name == "authorization" || names_a_secret(&name.replace('-', "_")) {
            secrets.remember(value.rsplit(' ').next().unwrap_or(value));
        }
    }
    let whole = data::structure(&String::from_utf8_lossy(&message.body)).unwrap_or_default();
    let named = data::nodes(&whole).into_iter().filter(|(key, _)| names_a_secret(key));
    named.filter_map(|(_, value)| value.as_str()).for_each(|value| secrets.remember(value));
}
