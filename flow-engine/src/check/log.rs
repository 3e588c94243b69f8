//! Checks on what a browser keeps beside the page: its console, requests, cookies, downloads and tabs.

use flow_syntax::{LogLevel, Quantity, Status, Text};

use super::compare::is_within;
use super::{Checker, Doubt, Finding, wrong_reply};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::network::is_address;
use crate::query::{Query, Reply, Request, Response, Tab};
use crate::screen::fold;
use crate::screen::phrase::Phrase;

/// More notes than this would bury the message.
const MOST_NOTES: usize = 5;

impl<'s> Checker<'s> {
    pub(super) fn console_has(&self, level: Option<LogLevel>, containing: Option<&Text>) -> Result<Finding, Doubt> {
        let reply = self.reply(Query::Console)?;
        let Reply::Console(messages) = reply else { return Err(wrong_reply(reply)) };
        let phrase = containing.map(|text| Phrase::new(&text.plain()));
        let at_level = messages.iter().filter(|message| level.is_none_or(|level| level == message.level));
        let (hits, others): (Vec<_>, Vec<_>) =
            at_level.partition(|message| phrase.as_ref().is_none_or(|phrase| phrase.is_in(&fold(&message.text))));
        let shown = if hits.is_empty() { &others } else { &hits };
        Ok(Finding::new(
            !hits.is_empty(),
            shown.iter().take(MOST_NOTES).map(|message| format!("the console says {}", excerpt(&message.text))),
        ))
    }

    /// The latest such request speaks for all, so an earlier success can't hide a failure. Any one counts against a negation.
    pub(super) fn requested(
        &self,
        method: Option<&str>,
        url: Option<&Text>,
        status: Option<Status>,
        negated: bool,
    ) -> Result<Finding, Doubt> {
        let reply = self.reply(Query::Requests)?;
        let Reply::Requests(requests) = reply else { return Err(wrong_reply(reply)) };
        let to_url = |request: &&Request| url.is_none_or(|url| is_address(&request.url, &url.plain()));
        let by_method =
            |request: &&Request| method.map_or(request.method != "OPTIONS", |method| method == request.method);
        let made: Vec<_> = requests.iter().filter(to_url).filter(by_method).collect();
        let ended_so = |request: &&Request| status.is_none_or(|status| has_status(&request.response, status));
        if made.is_empty() {
            let similar = requests
                .iter()
                .rev()
                .filter(|request| to_url(request) || by_method(request))
                .take(MOST_NOTES)
                .map(summary);
            if negated && status.is_some() && url.is_some() {
                return Err(Fault {
                    notes: similar.collect(),
                    ..Fault::new(FailureKind::Check, "no such request was made")
                }
                .into());
            }
            return Ok(Finding::new(false, ["no such request was made".to_owned()].into_iter().chain(similar)));
        }
        let answered = made.iter().rev().find(|request| request.response != Response::Awaited).or(made.last());
        let decisive: Vec<_> = if negated || url.is_none() {
            made.iter().copied().filter(ended_so).collect()
        } else {
            answered.copied().into_iter().collect()
        };
        Ok(Finding::new(decisive.iter().any(ended_so), decisive.into_iter().take(MOST_NOTES).map(summary)))
    }

    pub(super) fn has_cookie(&self, name: &Text) -> Result<Finding, Doubt> {
        let reply = self.reply(Query::Cookies)?;
        let Reply::Cookies(cookies) = reply else { return Err(wrong_reply(reply)) };
        let names: Vec<_> = cookies.iter().map(|cookie| cookie.name.as_str()).collect();
        let wanted = name.plain();
        let holds = names.iter().any(|cookie| {
            if name.quoted { *cookie == wanted } else { cookie.to_lowercase().contains(&wanted.to_lowercase()) }
        });
        Ok(Finding::new(holds, [inventory("cookies", &names)]))
    }

    pub(super) fn downloaded(&self, name: Option<&Text>) -> Result<Finding, Doubt> {
        let reply = self.reply(Query::Downloads)?;
        let Reply::Downloads(downloads) = reply else { return Err(wrong_reply(reply)) };
        let names: Vec<_> = downloads.iter().map(|download| download.name.as_str()).collect();
        let holds = names.iter().any(|file| name.is_none_or(|name| fold(file) == fold(&name.plain())));
        Ok(Finding::new(holds, [inventory("downloads", &names)]))
    }

    pub(super) fn has_tabs(&self, quantity: &Quantity) -> Result<Finding, Doubt> {
        let tabs = self.tabs()?;
        Ok(tab_finding(is_within(tabs.len() as f64, quantity)?, tabs))
    }

    pub(super) fn tab_has_opened(&self) -> Result<Finding, Doubt> {
        let tabs = self.tabs()?;
        Ok(tab_finding(tabs.iter().skip(1).any(|tab| tab.is_new), tabs))
    }

    pub(super) fn tab_has_closed(&self) -> Result<Finding, Doubt> {
        let tabs = self.tabs()?;
        let visited = self.memory.tabs.iter().rev().find(|&&id| self.memory.tabs.first() != Some(&id));
        let closed = visited.map_or(tabs.len() == 1, |&id| tabs.iter().all(|tab| tab.id != id));
        Ok(tab_finding(closed, tabs))
    }

    pub fn tabs(&self) -> Result<&'s [Tab], Doubt> {
        match self.reply(Query::Tabs)? {
            Reply::Tabs(tabs) => Ok(tabs),
            other => Err(wrong_reply(other)),
        }
    }
}

fn tab_finding(holds: bool, tabs: &[Tab]) -> Finding {
    Finding::new(holds, [inventory("tabs", &tabs.iter().map(|tab| tab.title.as_str()).collect::<Vec<_>>())])
}

fn inventory(things: &str, names: &[&str]) -> String {
    match names {
        [] => format!("there are no {things}"),
        _ => format!("the {things} are {}", names.iter().map(|name| excerpt(name)).collect::<Vec<_>>().join(", ")),
    }
}

fn has_status(response: &Response, status: Status) -> bool {
    match (response, status) {
        (Response::Status(code), Status::Code(wanted)) => *code == wanted,
        (Response::Status(code), Status::Succeeded) => *code < 400,
        (Response::Status(code), Status::Failed) => *code >= 400,
        (Response::Error(_), Status::Failed) => true,
        _ => false,
    }
}

pub(super) fn summary(request: &Request) -> String {
    let Request { method, url, response } = request;
    match response {
        Response::Awaited => format!("{method} {url} has no reply yet"),
        Response::Status(code) => format!("{method} {url} returned {code}"),
        Response::Error(error) => format!("{method} {url} failed: {error}"),
    }
}
