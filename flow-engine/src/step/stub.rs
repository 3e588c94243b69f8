//! Adds and removes the stubs of a browser.

use std::sync::Arc;

use flow_syntax::{Body, Content, Fate, Platform, Route, Stub};

use super::StageSetup;
use super::debt::Debt;
use super::references::attachment;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::network::{Message, Rule, Ruling, Stubs, Treatment};

const JSON: &str = "application/json";
const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";
/// The types that a browser insists on, or an app is likely to look at.
const FILE_TYPES: [(&str, &str); 11] = [
    ("json", JSON),
    ("html", HTML),
    ("txt", TEXT),
    ("csv", "text/csv; charset=utf-8"),
    ("css", "text/css"),
    ("js", "text/javascript"),
    ("mjs", "text/javascript"),
    ("xml", "application/xml"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
];

impl Turn<'_> {
    pub async fn stub(&mut self, Stub { route, delay, fate, times }: &Stub) -> Result<(), Fault> {
        let treatment = match fate {
            Fate::Pass => Treatment::Delay,
            Fate::Hang => Treatment::Hold(Default::default()),
            Fate::Abort => Treatment::Give(Ruling::Abort),
            Fate::Reply(status, content) => {
                let mut reply = message(content, self.setup)?;
                // The page must ask again once the stub is gone.
                reply.default_header("cache-control", "no-store");
                Treatment::Give(Ruling::Reply(*status, reply))
            }
        };
        let (method, url, used) = (route.method.clone(), route.url.plain().into_owned(), Arc::default());
        let rule = Rule { method, url, delay: *delay, treatment, left: *times, used: Arc::clone(&used) };
        self.stubs().await?.add(rule);
        let fault = Fault::new(FailureKind::Check, format!("the stub for {route} was never used"))
            .help("a stub takes only requests made after it; mark the step [Optional] if there may be none");
        self.outcome.debts.push(Debt { fault, paid: used });
        Ok(())
    }

    pub async fn unstub(&mut self, route: Option<&Route>) -> Result<(), Fault> {
        let is_meant = |rule: &Rule| {
            route.is_none_or(|route| {
                route.url.plain() == rule.url && (route.method.is_none() || route.method == rule.method)
            })
        };
        let stubs = self.stubs().await?;
        match (stubs.remove(is_meant), route) {
            (false, Some(route)) => Err(flow_fault(format!("there is no stub for {route}"))),
            _ => {
                // A request that was held goes on now, which is as good as an action.
                self.send_now(Action::Intercept(stubs)).await.map(drop)
            }
        }
    }

    /// The session's stubs, once the last action has made its requests.
    async fn stubs(&mut self) -> Result<Stubs, Fault> {
        if self.seat.platform != Platform::Web {
            let words = format!("only a browser's requests can be stubbed, and this step is on {}", self.seat.platform);
            return Err(Fault::new(FailureKind::Driver, words));
        }
        if !self.seat.fresh {
            self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
        }
        if self.seat.stubs.is_none() {
            let stubs = Stubs::default();
            self.send_now(Action::Intercept(stubs.clone())).await?;
            self.seat.stubs = Some(stubs);
        }
        Ok(self.seat.stubs.clone().unwrap_or_default())
    }
}

/// The headers and bytes of some content, with the type that its body implies.
pub(super) fn message(content: &Content, setup: &StageSetup) -> Result<Message, Fault> {
    let invalid = |words: String| flow_fault(words);
    let headers = content.headers.iter().map(|(name, value)| (name.plain().to_lowercase(), value.plain().into_owned()));
    let mut message = Message { headers: headers.collect(), body: Vec::new() };
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if let Some((name, _)) =
        message.headers.iter().find(|(name, value)| !is_name(name) || value.contains(char::is_control))
    {
        return Err(invalid(format!("the header {} has a character that no header may have", excerpt(name))));
    }
    let (kind, body) = match &content.body {
        None => return Ok(message),
        Some(Body::Json(json)) => {
            serde_json::from_str::<serde::de::IgnoredAny>(&json.plain())
                .map_err(|error| invalid(format!("the body is not JSON: {error}")))?;
            (JSON, json.plain().as_bytes().to_vec())
        }
        Some(Body::Text(text)) => {
            (if text.plain().starts_with('<') { HTML } else { TEXT }, text.plain().as_bytes().to_vec())
        }
        Some(Body::Form(fields)) => {
            let mut form = url::form_urlencoded::Serializer::new(String::new());
            form.extend_pairs(fields.iter().map(|(name, value)| (name.plain(), value.plain())));
            ("application/x-www-form-urlencoded", form.finish().into_bytes())
        }
        Some(Body::File(name)) => {
            let path = attachment(&name.plain(), setup)?;
            let known = FILE_TYPES.iter().find(|(ending, _)| path.extension().is_some_and(|own| own == *ending));
            let bytes =
                std::fs::read(&path).map_err(|error| invalid(format!("can't read {}: {error}", path.display())))?;
            (known.map_or("application/octet-stream", |known| known.1), bytes)
        }
    };
    message.body = body;
    message.default_header("content-type", kind);
    Ok(message)
}
