//! The steps that a person is offered: changes to the device, and checks on the whole screen and on its requests.

use flow_syntax::{Claim, Clause, Comparison, Platform, Source, Status, Text};
use serde::Serialize;
use url::Url;

use super::Monitor;
use crate::clause::{check, first_clause, showing};
use crate::fault::Fault;
use crate::inspect::BLANK;
use crate::query::{Query, Reply, Request, Response};
use crate::step::driver_for;

const MOST_REQUESTS: usize = 100;
const ASSETS: [&str; 14] =
    ["js", "mjs", "css", "map", "png", "jpg", "jpeg", "gif", "svg", "webp", "ico", "woff", "woff2", "ttf"];

/// Each facet's name, with the label and the step of each of its settings.
const FACETS: [(&str, &[(&str, &str)]); 14] = [
    ("Appearance", &[("Light", "Switch to light mode"), ("Dark", "Switch to dark mode")]),
    ("Orientation", &[("Portrait", "Rotate to portrait"), ("Landscape", "Rotate to landscape")]),
    ("Network", &[("Online", "Go online"), ("Offline", "Go offline")]),
    ("Wi-Fi", &[("On", "Turn on Wi-Fi"), ("Off", "Turn off Wi-Fi")]),
    ("Airplane mode", &[("On", "Turn on airplane mode"), ("Off", "Turn off airplane mode")]),
    ("Camera", &[("Grant", "Grant the camera permission"), ("Deny", "Deny the camera permission")]),
    ("Microphone", &[("Grant", "Grant the microphone permission"), ("Deny", "Deny the microphone permission")]),
    ("Location access", &[("Grant", "Grant the location permission"), ("Deny", "Deny the location permission")]),
    ("Location", &[("Set", "Set the location to latitude 0, longitude 0")]),
    ("Clipboard", &[("Set", "Set the clipboard to \"…\"")]),
    ("App", &[("Open", "Open the app"), ("Background", "Send the app to the background"), ("Close", "Close the app")]),
    ("App state", &[("Relaunch", "Relaunch the app"), ("Clear data", "Clear the app data")]),
    (
        "Buttons",
        &[
            ("Back", "Press the hardware back button"),
            ("Home", "Press the hardware home button"),
            ("App switcher", "Press the hardware app switcher button"),
        ],
    ),
    ("Keyboard", &[("Hide", "Hide the keyboard")]),
];

/// A step that a person may choose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// A few words for it.
    pub label: String,
    /// The step, for [`Monitor::run_step`].
    pub step: String,
    /// It has a `"…"` for a value.
    pub blank: bool,
    /// Why this platform can't do it.
    pub unsupported: Option<String>,
}

/// One side of a device's state.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Facet {
    /// Its name.
    pub name: &'static str,
    /// Its settings.
    pub offers: Vec<Offer>,
}

impl Offer {
    pub(super) fn of(step: String) -> Self {
        Self { label: String::new(), blank: step.contains(&format!("\"{BLANK}\"")), step, unsupported: None }
    }
}

impl Monitor<'_> {
    /// All that can be set on a device, with the reason where this one can't.
    pub fn facets(&self) -> Vec<Facet> {
        let driver = driver_for(&self.stage.setup.drivers, self.platform()).ok();
        let refusal = |step: &str| match first_clause(step)? {
            Clause::Do(command) => driver?.supports(&command).err().map(|reason| reason.to_string()),
            _ => None,
        };
        let offer = |&(label, step): &(&str, &str)| Offer {
            label: label.to_owned(),
            unsupported: refusal(step),
            ..Offer::of(step.to_owned())
        };
        FACETS.iter().map(|(name, offers)| Facet { name, offers: offers.iter().map(offer).collect() }).collect()
    }

    /// Checks on the screen as a whole.
    pub fn screen_checks(&self) -> Vec<Offer> {
        let screen = &self.trace.screen;
        let is = |source, value: &str| offer(Claim::Compares(source, Comparison::Equals, Text::quoted(value)));
        let mut steps = vec![Offer::of(Clause::Check(showing(BLANK, None)).to_string())];
        steps.push(Offer::of(format!("Verify \"{BLANK}\" is not visible")));
        if self.platform() == Platform::Web {
            let url = Url::parse(&screen.url).ok().filter(Url::has_host);
            steps.extend(url.map(|url| is(Source::Url, url.path())));
            steps.extend((!screen.title.is_empty()).then(|| is(Source::Title, &screen.title)));
        }
        let exit = screen.terminal.as_ref().and_then(|terminal| terminal.exit.as_ref());
        steps.extend(exit.map(|exit| Offer::of(format!("Verify the command exits with code {}", exit.code()))));
        steps
    }

    /// A check for each request that the page has made and had an answer to, the latest first.
    pub async fn request_checks(&mut self) -> Result<Vec<Offer>, Fault> {
        let Reply::Requests(requests) = self.stage.query(Query::Requests).await? else { return Ok(Vec::new()) };
        let mut seen = std::collections::HashSet::new();
        let checks = requests.iter().rev().filter_map(|Request { method, url, response }| {
            let url = Url::parse(url).ok().filter(Url::has_host)?;
            let is_asset = url.path().rsplit_once('.').is_some_and(|(_, ending)| ASSETS.contains(&ending));
            let status = match response {
                Response::Status(code) => Status::Code(*code),
                Response::Error(_) => Status::Failed,
                Response::Awaited => return None,
            };
            // A check is about the latest request that fits.
            (!is_asset && seen.insert((method, url.path().to_owned()))).then(|| {
                let url = Some(Text::quoted(url.path()));
                offer(Claim::Request { method: Some(method.clone()), url, status: Some(status) })
            })
        });
        Ok(checks.take(MOST_REQUESTS).collect())
    }
}

fn offer(claim: Claim) -> Offer {
    Offer::of(check(claim, false).to_string())
}
