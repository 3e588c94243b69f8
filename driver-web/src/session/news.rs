//! What each piece of a browser's news means for the state of a context.

use std::time::Duration;

use flow_engine::screen::Activity;

use super::state::{Dialog, Frame, State, TO_BEGIN, Tab, announcement};

const NEW_TAB: &str = "a new tab";
const LEAVE_PROMPT: &str = "Leave site? Changes you made may not be saved.";
/// A module is compiled and run some time after it has arrived, and nothing tells when.
const TO_RUN_A_SCRIPT: Duration = Duration::from_millis(30);
const LONGEST_FRAME_LOAD: Duration = Duration::from_secs(10);
const LONGEST_BEACON: Duration = Duration::from_secs(2);

impl State {
    /// A page has asked for a new tab.
    pub fn expect_tab(&mut self, session: &str) {
        self.hold(NEW_TAB, session, Activity::Pending(NEW_TAB.into()), Some(TO_BEGIN));
    }

    pub fn add_tab(&mut self, target: &str, session: &str) {
        let target = target.to_owned();
        self.tabs_opened += 1;
        self.release(NEW_TAB);
        self.tabs.push(Tab {
            id: self.tabs_opened,
            frames: [(target.clone(), Frame { stirred: self.revision, ..Frame::default() })].into_iter().collect(),
            target,
            session: session.to_owned(),
            dialog: None,
            bound_for: None,
            unreachable: None,
            broken: None,
        });
    }

    pub fn remove_tab(&mut self, session: &str) {
        self.tabs.retain(|tab| tab.session != session);
        self.workers.retain(|worker| worker != session);
        self.holds.retain(|_, hold| hold.session != session);
        // Its opener has often been told something.
        let others: Vec<String> = self.tabs.iter().map(|tab| tab.session.clone()).collect();
        others.iter().for_each(|other| self.stir(other));
    }

    /// Notes that a frame is there, and worth a look.
    #[cfg(feature = "webdriver")]
    pub fn add_frame(&mut self, session: &str, frame: &str) {
        let stirred = self.revision;
        if let Some(tab) = self.tab_of(session) {
            let known = tab.frames.entry(frame.to_owned()).or_default();
            (known.context, known.stirred) = (Some(Default::default()), stirred);
        }
    }

    pub fn remove_frame(&mut self, session: &str, frame: &str) {
        self.release(frame);
        self.release(&announcement(frame));
        self.tab_of(session).filter(|tab| tab.target != frame).and_then(|tab| tab.frames.remove(frame));
    }

    /// A page has asked for a navigation, which may not have begun.
    pub fn announce(&mut self, session: &str, frame: &str, url: &str) {
        let begun = self.holds.contains_key(frame)
            || self.tab_of(session).is_some_and(|tab| tab.target == frame && tab.bound_for.is_some());
        if !begun && !url.starts_with("javascript:") {
            self.hold(&announcement(frame), session, Activity::Loading(url.to_owned()), Some(TO_BEGIN));
        }
    }

    pub fn navigation_started(&mut self, session: &str, frame: &str, url: &str) {
        self.release(&announcement(frame));
        match self.tab_of(session) {
            Some(tab) if tab.target == frame => tab.bound_for = Some(url.to_owned()),
            _ => self.hold(frame, session, Activity::Pending(format!("the frame at {url}")), Some(LONGEST_FRAME_LOAD)),
        }
    }

    pub fn navigation_ended(&mut self, session: &str, frame: &str) {
        self.release(frame);
        if self.tab_of(session).filter(|tab| tab.target == frame).and_then(|tab| tab.bound_for.take()).is_some() {
            self.stir(session);
        }
    }

    /// A frame has a new document, which may be the error page for an address that is `unreachable`.
    pub fn navigated(&mut self, session: &str, id: &str, unreachable: Option<&str>) {
        self.release(&announcement(id));
        self.navigation_ended(session, id);
        if let Some(tab) = self.tab_of(session).filter(|tab| tab.target == id) {
            tab.unreachable = unreachable.map(String::from);
            tab.frames.retain(|frame, _| frame == id);
            self.holds.retain(|_, hold| hold.session != session);
            self.requests.forget_repeats();
            self.leaving = false;
        }
        self.stir(session);
    }

    /// Waits for a script, a style sheet or a beacon, which the page script can't see, unless it is a poll.
    pub fn await_request(&mut self, id: &str, session: &str, method: &str, url: &str, beacon: bool) {
        if !self.requests.is_poll(url) {
            let awaited = Activity::Pending(format!("{method} {}", url.split('?').next().unwrap_or(url)));
            self.hold(id, session, awaited, Some(if beacon { LONGEST_BEACON } else { LONGEST_FRAME_LOAD }));
        }
    }

    pub fn end_request(&mut self, id: &str, session: &str) {
        self.requests.end(id);
        if let Some(hold) = self.release(id)
            && matches!(&hold.activity, Activity::Pending(words) if words.starts_with("GET"))
            && self.tab_of(&hold.session).is_some_and(|tab| !tab.frames.values().any(|frame| frame.loading))
        {
            self.hold(id, session, hold.activity, Some(TO_RUN_A_SCRIPT));
        }
    }

    /// Notes a dialog; one without a message is a prompt to stay. Says no if it is to be accepted at once instead.
    pub fn open_dialog(&mut self, session: &str, message: Option<&str>, suggestion: &str) -> bool {
        let waits = message.is_some() || !self.leaving;
        if let Some(tab) = self.tab_of(session).filter(|_| waits) {
            tab.dialog =
                Some(Dialog { message: message.unwrap_or(LEAVE_PROMPT).to_owned(), suggestion: suggestion.to_owned() });
        }
        waits
    }
}
