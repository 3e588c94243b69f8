//! What the browser's events have told of one context.

use std::time::{Duration, Instant};

use flow_engine::query::Download;
use flow_engine::screen::Activity;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::logs::{Console, Requests};
use crate::cdp::Traces;

/// An action disowns what has been awaited for this long, as the page script does.
const DISOWN_AFTER: Duration = Duration::from_millis(1500);
/// How long something that was announced may take to begin.
pub(crate) const TO_BEGIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct State {
    /// Counts the changes.
    pub revision: u64,
    /// In the order that they were opened.
    pub tabs: Vec<Tab>,
    pub tabs_opened: u64,
    /// The sessions of the workers that belong to one page.
    pub workers: Vec<String>,
    /// What is awaited that a document can't tell of itself, by the id of a request, frame or download.
    pub holds: FxHashMap<String, Hold>,
    pub console: Console,
    pub requests: Requests,
    pub stubs: Option<flow_engine::network::Stubs>,
    /// With their ids, and whether they are finished.
    pub downloads: Vec<(String, Download, bool)>,
    /// What a wipe must remove.
    pub traces: Traces,
    /// The commands that emulate something in each tab, by what they set.
    pub overrides: Vec<(&'static str, Value)>,
    /// The driver is leaving the page on purpose, so a prompt to stay is answered at once.
    pub leaving: bool,
    /// The data of the drag that the page has begun.
    pub intercepted: Option<Value>,
    /// The same, once the page has been told that it is dragged over.
    pub drag: Option<Value>,
    /// The file field whose chooser has opened.
    pub chooser: Option<Value>,
}

pub(crate) struct Tab {
    pub id: u64,
    /// Also the id of its top frame.
    pub target: String,
    pub session: String,
    pub frames: FxHashMap<String, Frame>,
    pub dialog: Option<Dialog>,
    /// The address that the top frame is on its way to. The browser holds back commands until it arrives.
    pub bound_for: Option<String>,
    /// The address that failed, while its error page is shown.
    pub unreachable: Option<String>,
    /// Why it can't be driven any more.
    pub broken: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct Frame {
    /// The number and the unique id of its document's execution context.
    pub context: Option<(i64, String)>,
    /// The revision at which it last may have changed.
    pub stirred: u64,
    pub loading: bool,
}

pub(crate) struct Dialog {
    pub message: String,
    /// What a prompt offers as its answer.
    pub suggestion: String,
}

pub(crate) struct Hold {
    pub session: String,
    pub activity: Activity,
    since: Instant,
    until: Option<Instant>,
}

impl State {
    pub fn tab_of(&mut self, session: &str) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.session == session)
    }

    pub fn tab(&self, id: u64) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == id)
    }

    /// The dialog that blocks a tab. Tabs that share a process block each other, so it may be another's.
    pub fn tab_with_dialog(&self, id: u64) -> Option<&Tab> {
        self.tab(id).into_iter().chain(&self.tabs).find(|tab| tab.dialog.is_some())
    }

    /// Notes that every document of a tab is worth another look.
    pub fn stir(&mut self, session: &str) {
        let revision = self.revision;
        self.tab_of(session)
            .into_iter()
            .flat_map(|tab| tab.frames.values_mut())
            .for_each(|frame| frame.stirred = revision);
    }

    /// Keeps a tab from being settled, until the hold is released or its limit has passed.
    pub fn hold(&mut self, key: &str, session: &str, activity: Activity, limit: Option<Duration>) {
        let since = Instant::now();
        let hold = Hold { session: session.to_owned(), activity, since, until: limit.map(|limit| since + limit) };
        self.holds.insert(key.to_owned(), hold);
    }

    pub fn release(&mut self, key: &str) -> Option<Hold> {
        self.holds.remove(key).inspect(|hold| self.stir(&hold.session))
    }

    /// Has a hold last for `limit` from now, but not for more than `most` in all.
    pub fn renew(&mut self, key: &str, limit: Duration, most: Duration) {
        if let Some(hold) = self.holds.get_mut(key) {
            hold.until = Some((Instant::now() + limit).min(hold.since + most));
        }
    }

    /// When the next hold runs out.
    pub fn next_expiry(&self) -> Option<Instant> {
        self.holds.values().filter_map(|hold| hold.until).min()
    }

    /// Releases the holds that have run out, which is a change.
    pub fn expire(&mut self) {
        let now = Instant::now();
        let over: Vec<_> = self.holds.extract_if(|_, hold| hold.until.is_some_and(|until| until <= now)).collect();
        for (_, hold) in over {
            self.revision += 1;
            self.stir(&hold.session);
        }
    }

    pub fn begin_action(&mut self) {
        self.holds.retain(|_, hold| hold.since.elapsed() < DISOWN_AFTER);
        self.requests.forget_repeats();
    }

    /// What is under way in a tab, apart from what its documents know.
    pub fn activity(&self, tab: &Tab) -> Activity {
        let own = match (&tab.bound_for, &tab.unreachable) {
            (Some(url), _) => Activity::Loading(url.clone()),
            // An error page proves the absence of nothing.
            (None, Some(url)) => Activity::Pending(format!("{url}, which could not be loaded")),
            (None, None) => Activity::Settled,
        };
        let holds = self.holds.values().filter(|hold| hold.session == tab.session);
        holds.map(|hold| hold.activity.clone()).fold(own, busier)
    }
}

/// The key of the hold for a navigation that has been asked for and has not begun.
pub(crate) fn announcement(frame: &str) -> String {
    format!("announced {frame}")
}

/// Whichever is further from being settled.
pub(crate) fn busier(first: Activity, second: Activity) -> Activity {
    let rank = |activity: &Activity| match activity {
        Activity::Settled => 0,
        Activity::Unknown => 1,
        Activity::Timers => 2,
        Activity::Pending(_) => 3,
        Activity::Loading(_) => 4,
    };
    if rank(&second) > rank(&first) { second } else { first }
}
