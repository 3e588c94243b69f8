//! What a session has shown since its last action.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::screen::phrase::Phrase;
use crate::screen::{Place, Screen, fold};

/// Past this many screens, the earliest and the latest are kept.
const MOST_SCREENS: usize = 64;

/// So many screens are kept from before the last action.
const MOST_OLDER: usize = 3;

/// The past that checks may look back on.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The screen that the last action was done to.
    pub before: Option<Screen>,
    /// The action was one input, so whatever came after it came after its last.
    pub single_input: bool,
    /// The result of the last script or native command.
    pub result: Option<serde_json::Value>,
    /// The tabs that the flow has been in, the latest last.
    pub tabs: Vec<u64>,
    /// The reply to the flow's latest request of its own.
    pub answer: Option<Arc<super::Answer>>,
    pub notation: super::Notation,
    since: Vec<Screen>,
    older: VecDeque<Screen>,
}

impl Memory {
    pub fn begin_action(&mut self, before: Option<Screen>, single_input: bool) {
        if let Some(last) = std::mem::replace(&mut self.before, before).filter(|last| last.terminal.is_none()) {
            self.older.push_front(last);
            self.older.truncate(MOST_OLDER);
        }
        self.single_input = single_input;
        self.since.clear();
    }

    pub fn note(&mut self, screen: &Screen) {
        let is_news = |last: &Screen| !Arc::ptr_eq(&last.tree, &screen.tree) || last.flashes != screen.flashes;
        // A terminal's flashes hold all of its past.
        if screen.terminal.is_some() {
            self.since.clear();
        }
        if self.since.last().is_none_or(is_news) {
            if self.since.len() == MOST_SCREENS {
                self.since.remove(MOST_SCREENS / 2);
            }
            self.since.push(screen.clone());
        }
    }

    /// The screens since the last action that are of the same document as this one.
    pub fn earlier(&self, now: &Screen) -> impl Iterator<Item = &Screen> {
        self.since.iter().filter(|screen| screen.pulse.document == now.pulse.document)
    }

    /// The screens that the few actions before the last were done to.
    pub fn older(&self) -> impl Iterator<Item = &Screen> {
        self.older.iter()
    }

    /// Whether the page is still the one that the last action was done to.
    pub fn stayed(&self, now: &Screen) -> bool {
        now.terminal.is_some()
            || self
                .before
                .as_ref()
                .is_some_and(|before| before.pulse.document == now.pulse.document && before.url == now.url)
    }

    /// Whether the last action was done to this document, with the phrase on it.
    pub fn showed_before(&self, phrase: &Phrase, now: &Screen) -> bool {
        if let Some(terminal) = &now.terminal {
            return phrase.is_in(&fold(&terminal.before_input));
        }
        self.before.as_ref().is_some_and(|before| before.pulse.document == now.pulse.document && shows(before, phrase))
    }

    /// Whether the phrase has been drawn at some time since the last action.
    pub fn has_shown(&self, phrase: &Phrase, now: &Screen) -> bool {
        self.earlier(now)
            .any(|screen| shows(screen, phrase) || screen.flashes.iter().any(|flash| phrase.is_in(&fold(flash))))
    }
}

pub(super) fn shows(screen: &Screen, phrase: &Phrase) -> bool {
    screen.tree.root().is_some_and(|root| !Place::from(root).showings(phrase).is_empty())
}
