//! Looks at the documents of the current tab, but only at those that may have changed.

use std::time::{Duration, Instant};

use flow_engine::Screen;
use flow_engine::screen::{Activity, NativeDialog, Pulse, Revision};
use futures::future::join_all;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::acting::{Session, TabHandle};
use super::protocol::Failure;
use super::state::busier;
use crate::page::{Answer, Look};

/// After this long a document is asked again, in case of a change that nothing announced.
const TRUSTED_FOR: Duration = Duration::from_millis(250);
const DEEPEST_FRAMES: usize = 12;
const MOST_FLASHES: usize = 200;

/// What the driver has done to a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Since {
    /// Something whose effects the page script notices by itself.
    Input,
    /// Something that may have changed any part of the page unannounced.
    Anything,
}

/// What a session has seen, and when.
#[derive(Default)]
pub(super) struct Sight {
    frames: FxHashMap<String, Seen>,
    /// The revisions of the latest action, and of the latest that may have changed anything.
    acted: (u64, u64),
    pub flashes: Vec<String>,
}

struct Seen {
    /// The revisions at which its state, and its tree, were last asked for.
    state: u64,
    tree: Option<(u64, Instant)>,
}

impl Sight {
    pub fn note(&mut self, since: Since, revision: u64) {
        self.acted = (revision, if since == Since::Anything { revision } else { self.acted.1 });
    }
}

/// One look that is to be taken.
struct Question {
    frame: String,
    with_tree: bool,
}

impl Session {
    pub(super) async fn screen(&mut self) -> Result<Screen, Failure> {
        let pulse = self.refresh(true).await?;
        let tab = self.tab()?;
        let mut screen = Screen {
            pulse,
            tree: self.mirror.tree(&tab.top),
            flashes: self.sight.flashes.clone(),
            unwatched: self.mirror.is_unwatched(&tab.top),
            ..Screen::default()
        };
        if let Some(document) = self.mirror.document(&tab.top) {
            screen.viewport = document.view;
            (screen.url, screen.title) = (document.url.clone(), document.title.clone());
        }
        let state = tab.context.state();
        screen.url = state.tab(tab.id).and_then(|tab| tab.unreachable.clone()).unwrap_or(screen.url);
        let dialog = state.tab_with_dialog(tab.id).and_then(|tab| tab.dialog.as_ref());
        screen.dialog = dialog.map(|dialog| NativeDialog { message: dialog.message.clone() });
        Ok(screen)
    }

    /// Waits until the revision is past `since`.
    pub(super) async fn changes(&mut self, since: Revision) -> Result<(), Failure> {
        let tab = self.tab()?;
        tab.context.changes(&tab, since.0).await
    }

    /// Brings the mirror up to date, as far as the page can answer.
    pub(super) async fn refresh(&mut self, with_tree: bool) -> Result<Pulse, Failure> {
        loop {
            let tab = self.tab()?;
            tab.context.catch_up(&tab).await?;
            let pulse = self.refresh_tab(&tab, with_tree).await?;
            if self.tab()?.id == tab.id {
                return Ok(pulse);
            }
        }
    }

    async fn refresh_tab(&mut self, tab: &TabHandle, with_tree: bool) -> Result<Pulse, Failure> {
        // What the browser awaits is read both before and after the documents are asked. Otherwise a script
        // could arrive in between, and neither side would be counting what it starts.
        let (revision, mut activity) = {
            let mut state = tab.context.state();
            state.expire();
            let exists = |frame: &str| state.tabs.iter().any(|tab| tab.frames.contains_key(frame));
            self.mirror.retain(exists);
            self.sight.frames.retain(|frame, _| exists(frame));
            (state.revision, state.tab(tab.id).map(|tab| state.activity(tab)).unwrap_or_default())
        };
        if !with_tree && matches!(activity, Activity::Loading(_)) && !tab.is_blocked(&tab.context.state(), false) {
            return Ok(self.pulse(tab, revision, activity));
        }
        let mut asked: Vec<Question> = Vec::new();
        for _ in 0..DEEPEST_FRAMES {
            if with_tree {
                self.link_frames(tab).await;
            }
            let mut questions = self.questions(tab, with_tree);
            questions.retain(|new| !asked.iter().any(|old| old.frame == new.frame && old.with_tree >= new.with_tree));
            if questions.is_empty() {
                break;
            }
            let looks = join_all(questions.iter().map(|question| self.look(tab, question))).await;
            for (question, look) in questions.iter().zip(looks) {
                match look {
                    Ok(Answer::Ok(look)) => self.take_in(question, look, revision),
                    Ok(Answer::Error(words)) => return Err(Failure::Ended(words)),
                    Err(Failure::Ended(words)) => return Err(Failure::Ended(words)),
                    // The document is going, and the event that tells what follows is on its way.
                    _ => activity = busier(activity, self.between_documents(tab, &question.frame)),
                }
            }
            asked.extend(questions);
        }
        let state = tab.context.state();
        let Some(now) = state.tab(tab.id) else { return Ok(Pulse::default()) };
        for (frame, _) in now.frames.iter().filter(|(_, frame)| frame.context.is_some()) {
            let own = match self.mirror.document(frame).map(|document| document.activity.clone()) {
                Some(Activity::Loading(url)) if *frame != tab.top => Activity::Pending(format!("the frame at {url}")),
                Some(own) => own,
                None => self.between_documents(tab, frame),
            };
            activity = busier(activity, own);
        }
        // Nothing more happens until a dialog is answered.
        let blocked = state.tab_with_dialog(tab.id).is_some();
        Ok(self.pulse(tab, revision, if blocked { Activity::Settled } else { busier(activity, state.activity(now)) }))
    }

    fn pulse(&self, tab: &TabHandle, revision: u64, activity: Activity) -> Pulse {
        let document = self.mirror.document(&tab.top).map_or(0, |document| document.number.into());
        Pulse { revision: Revision(revision), activity, document }
    }

    fn between_documents(&self, tab: &TabHandle, frame: &str) -> Activity {
        let url = self.mirror.document(frame).map_or("the page", |document| &document.url);
        if frame == tab.top { Activity::Loading(url.to_owned()) } else { Activity::Pending("a frame".into()) }
    }

    /// The looks that are due. Hidden frames are asked too, as they often make a page's requests.
    fn questions(&self, tab: &TabHandle, with_tree: bool) -> Vec<Question> {
        let shown = if with_tree { self.mirror.shown_frames(&tab.top) } else { Vec::new() };
        let state = tab.context.state();
        let frames =
            state.tab(tab.id).filter(|_| !tab.is_blocked(&state, true)).into_iter().flat_map(|tab| &tab.frames);
        let due = frames.filter(|(id, frame)| frame.context.is_some() || **id == tab.top).filter_map(|(id, frame)| {
            let (seen, with_tree) = (self.sight.frames.get(id), shown.contains(id));
            let current = match seen {
                Some(seen) if with_tree => {
                    seen.tree.is_some_and(|(at, time)| at >= frame.stirred && time.elapsed() < TRUSTED_FOR)
                }
                Some(seen) => seen.state >= frame.stirred,
                None => false,
            };
            (!current).then(|| Question { frame: id.clone(), with_tree })
        });
        due.collect()
    }

    async fn look(&self, tab: &TabHandle, question: &Question) -> Result<Answer<Look>, Failure> {
        let (token, serial) =
            self.mirror.document(&question.frame).map_or(("", 0), |known| (&known.token, known.serial));
        let since = match self.sight.frames.get(&question.frame).map(|seen| seen.state) {
            Some(at) if at < self.sight.acted.1 => "anything",
            Some(at) if at >= self.sight.acted.0 => "none",
            _ => "input",
        };
        // Once a page has settled, its tree is the next thing to be asked for.
        let tree = if question.with_tree {
            "now"
        } else if question.frame == tab.top {
            "if settled"
        } else {
            "no"
        };
        tab.ask(&question.frame, "look", None, &json!([token, serial, tree, since])).await
    }

    fn take_in(&mut self, question: &Question, mut look: Look, revision: u64) {
        let same_document = self.mirror.document(&question.frame).is_some_and(|known| known.token == look.token);
        let earlier = self.sight.frames.get(&question.frame).and_then(|seen| seen.tree).filter(|_| same_document);
        let tree = (question.with_tree || look.tree.is_some()).then(|| (revision, Instant::now())).or(earlier);
        self.sight.frames.insert(question.frame.clone(), Seen { state: revision, tree });
        if self.sight.flashes.len() < MOST_FLASHES {
            self.sight.flashes.append(&mut look.flashes);
        }
        self.mirror.update(&question.frame, look);
    }

    /// Finds out which frame each new frame element shows.
    async fn link_frames(&mut self, tab: &TabHandle) {
        let elements = self.mirror.unlinked_frames(&tab.top);
        let frames = join_all(elements.iter().map(|element| tab.context.frame_of(tab, element))).await;
        for (element, frame) in elements.iter().zip(frames) {
            frame.into_iter().for_each(|frame| self.mirror.link(element, frame));
        }
    }
}
